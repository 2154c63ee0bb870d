#version 330 core

in vec3 viewPosition;
in vec3 viewNormal;
centroid in vec3 heatColor;
centroid in vec2 marks;
centroid in vec4 ownColor;
in vec3 paint;
flat in float handedness;

out vec4 fragmentColor;

// Each is 1 or 0: whether errors show, and whether the mesh's own colours do.
uniform float heatShare;
uniform float textureShare;
uniform sampler2D colorTexture;
// The least and the greatest alpha that is drawn.
uniform vec2 alphaRange;
// 1 to blend by alpha, and 1 to leave out back faces.
uniform float blendShare;
uniform float oneSidedShare;
uniform vec3 plainColor;
uniform float brightness;
uniform vec3 selectionColor;
// How far a selected surface takes on selectionColor where it faces the eye. Its outline always does.
uniform float selectionFill;
uniform float ghostShare;

const vec3 keyLight = normalize(vec3(-0.45, 0.65, 0.62));
const vec3 fillLight = normalize(vec3(0.8, -0.1, 0.4));
const float stripePixels = 8.0;

// Faces the eye whatever the winding, and is flat for a surface without normals.
vec3 surfaceNormal() {
    vec3 face = normalize(cross(normalize(dFdx(viewPosition)), normalize(dFdy(viewPosition))));
    if (dot(viewNormal, viewNormal) < 1e-6)
        return face;
    return normalize(dot(viewNormal, face) < 0.0 ? -viewNormal : viewNormal);
}

// A texture can have any colour, so what passes the tolerance is striped as well.
vec3 withHeat(vec3 texel) {
    float lightness = dot(texel, vec3(0.3, 0.59, 0.11));
    vec3 tinted = mix(texel, heatColor * (0.45 + 0.7 * lightness), 0.35);
    float stripe = step(0.5, fract((gl_FragCoord.x + gl_FragCoord.y) / stripePixels));
    return mix(tinted, heatColor, smoothstep(0.3, 0.7, marks.y) * mix(0.45, 1.0, stripe));
}

void main() {
    vec3 normal = surfaceNormal();
    vec4 texel = ownColor * texture(colorTexture, paint.xy);
    bool isBackFace = gl_FrontFacing == (handedness < 0.0);
    if (texel.a < alphaRange.x || texel.a > alphaRange.y || (oneSidedShare > 0.5 && isBackFace))
        discard;
    vec3 toEye = normalize(-viewPosition);
    float edge = 1.0 - clamp(dot(normal, toEye), 0.0, 1.0);

    // The lights are white and soft, so that a colour can still be read against the legend.
    float light = 0.50 + 0.08 * normal.y + 0.56 * max(dot(normal, keyLight), 0.0) +
                  0.16 * max(dot(normal, fillLight), 0.0);
    float gloss = 0.08 * pow(max(dot(normal, normalize(keyLight + toEye)), 0.0), 24.0) + 0.14 * edge * edge * edge;

    vec3 color = mix(mix(plainColor, heatColor, heatShare), mix(texel.rgb, withHeat(texel.rgb), heatShare),
                     textureShare * paint.z);
    color = mix(color, selectionColor, marks.x * mix(selectionFill, 1.0, edge * edge));
    // A ghost is mostly outline, so that the error colours can be read through it.
    vec4 ghost = vec4(plainColor, 0.11 + 0.6 * edge * edge * edge);
    fragmentColor = mix(vec4(brightness * (color * light + gloss), mix(1.0, texel.a, blendShare)), ghost, ghostShare);
}
