#version 330 core

in vec3 viewPosition;
in vec3 viewNormal;
centroid in float heat;
centroid in float selected;

out vec4 fragmentColor;

uniform vec3 heatRamp[16];
uniform int heatRampSize;
// 1 to colour by heat, 0 for plainColor.
uniform float heatShare;
uniform vec3 plainColor;
uniform float brightness;
uniform vec3 selectionColor;
// How far a selected surface takes on selectionColor where it faces the eye. Its outline always does.
uniform float selectionFill;
uniform float ghostShare;

const vec3 keyLight = normalize(vec3(-0.45, 0.65, 0.62));
const vec3 fillLight = normalize(vec3(0.8, -0.1, 0.4));

vec3 heatColor() {
    float place = clamp(heat, 0.0, 1.0) * float(heatRampSize - 1);
    int stop = min(int(place), heatRampSize - 2);
    return mix(heatRamp[stop], heatRamp[stop + 1], place - float(stop));
}

// Faces the eye whatever the winding, and is flat for a surface without normals.
vec3 surfaceNormal() {
    vec3 face = normalize(cross(normalize(dFdx(viewPosition)), normalize(dFdy(viewPosition))));
    if (dot(viewNormal, viewNormal) < 1e-6)
        return face;
    return normalize(dot(viewNormal, face) < 0.0 ? -viewNormal : viewNormal);
}

void main() {
    vec3 normal = surfaceNormal();
    vec3 toEye = normalize(-viewPosition);
    float edge = 1.0 - clamp(dot(normal, toEye), 0.0, 1.0);

    // The lights are white and soft, so that a colour can still be read against the legend.
    float light = 0.46 + 0.08 * normal.y + 0.58 * max(dot(normal, keyLight), 0.0) +
                  0.16 * max(dot(normal, fillLight), 0.0);
    float gloss = 0.10 * pow(max(dot(normal, normalize(keyLight + toEye)), 0.0), 24.0) + 0.14 * edge * edge * edge;

    vec3 color = mix(plainColor, heatColor(), heatShare);
    color = mix(color, selectionColor, selected * mix(selectionFill, 1.0, edge * edge));
    // A ghost is mostly outline, so that the error colours can be read through it.
    vec4 ghost = vec4(plainColor, 0.11 + 0.6 * edge * edge * edge);
    fragmentColor = mix(vec4(brightness * (color * light + gloss), 1.0), ghost, ghostShare);
}
