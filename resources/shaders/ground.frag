#version 330 core

in vec3 ray;
in float paneHeight;

out vec4 fragmentColor;

uniform mat4 inverseViewMatrix;
uniform vec3 groundCentre;
uniform float groundRadius;
uniform float gridStep;

float gridLines(vec2 place, float spacing) {
    vec2 cellsPerPixel = fwidth(place) / spacing;
    vec2 pixelsToLine = abs(fract(place / spacing - 0.5) - 0.5) / cellsPerPixel;
    // Lines fade before they get dense enough to shimmer.
    vec2 lines = (1.0 - min(pixelsToLine, 1.0)) * (1.0 - smoothstep(0.08, 0.35, cellsPerPixel));
    return max(lines.x, lines.y);
}

void main() {
    vec3 color = mix(vec3(0.105, 0.112, 0.130), vec3(0.165, 0.176, 0.204), paneHeight);

    vec3 eye = inverseViewMatrix[3].xyz;
    float reach = -eye.y / ray.y;
    vec2 place = eye.xz + reach * ray.xz;
    float lines = max(0.45 * gridLines(place, gridStep), gridLines(place, 5.0 * gridStep));
    float strength = 1.0 - smoothstep(0.1, 1.0, distance(place, groundCentre.xz) / groundRadius);
    if (reach > 0.0 && strength > 0.0)
        color += strength * (0.045 + 0.13 * lines);

    fragmentColor = vec4(color, 1.0);
}
