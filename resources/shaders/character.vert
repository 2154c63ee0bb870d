#version 330 core

in vec3 vertexPosition;
in vec3 vertexNormal;
in vec4 vertexJoints;
in vec4 vertexWeights;
// The vertex's first entry in morphOffsets, how many it has, and its submesh's entry in pose.
in vec3 vertexEntries;
in vec4 vertexColor;
// Its place in the texture, and 1 if it has a colour of its own.
in vec3 vertexPaint;

out vec3 viewPosition;
out vec3 viewNormal;
// With multisampling, plain interpolation overshoots at the edge of a thin triangle and paints a false hot pixel.
centroid out vec3 heatColor;
// How far it is selected, and over its tolerance.
centroid out vec2 marks;
centroid out vec4 ownColor;
out vec3 paint;
// Negative where a mirroring scale turns the winding round.
flat out float handedness;

uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;
// viewers/character_model.h describes both tables.
uniform sampler2D pose;
uniform sampler2D morphOffsets;
// The part of the depth range to draw into. Bones get a nearer part than the mesh, and so show through it.
uniform vec2 depthBand;
// 1 for the see-through original, otherwise 0.
uniform float ghostShare;

vec4 entry(sampler2D table, int index) {
    int width = textureSize(table, 0).x;
    return texelFetch(table, ivec2(index % width, index / width), 0);
}

void main() {
    if (vertexEntries.z > 0.0 && entry(pose, int(vertexEntries.z)).x > 0.5) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    ownColor = vertexColor;
    paint = vertexPaint;

    vec3 position = vertexPosition;
    vec3 normal = vertexNormal;
    vec4 morphHeat = vec4(-1.0);
    vec2 morphMarks = vec2(0.0);
    for (int i = 0; i < int(vertexEntries.y); ++i) {
        int first = 2 * (int(vertexEntries.x) + i);
        vec4 offset = entry(morphOffsets, first);
        vec4 heat = entry(pose, int(offset.w));
        vec4 morph = entry(pose, int(offset.w) + 1);
        position += morph.z * offset.xyz;
        normal += morph.z * entry(morphOffsets, first + 1).xyz;
        morphHeat = heat.w > morphHeat.w ? heat : morphHeat;
        morphMarks = max(morphMarks, morph.xy);
    }

    mat3x4 rows = mat3x4(0.0);
    vec4 boneHeat = vec4(0.0);
    vec2 boneMarks = vec2(0.0);
    for (int i = 0; i < 4; ++i) {
        if (vertexWeights[i] == 0.0)
            continue;
        int first = 5 * int(vertexJoints[i]);
        rows += vertexWeights[i] * mat3x4(entry(pose, first), entry(pose, first + 1), entry(pose, first + 2));
        boneHeat += vertexWeights[i] * entry(pose, first + 3);
        boneMarks += vertexWeights[i] * entry(pose, first + 4).xy;
    }
    heatColor = morphHeat.w > boneHeat.w ? morphHeat.rgb : boneHeat.rgb;
    marks = max(boneMarks, morphMarks);

    // The cofactor matrix keeps normals right under non-uniform scale, and needs no inverse of a zero scale.
    mat3 cofactors = mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz),
                          cross(rows[0].xyz, rows[1].xyz));
    handedness = dot(rows[0].xyz, cofactors[0]);
    normal = normal * cofactors;
    float largest = max(abs(normal.x), max(abs(normal.y), abs(normal.z)));
    viewNormal = largest > 0.0 ? mat3(viewMatrix) * normalize(normal / largest) : vec3(0.0);
    viewPosition = (viewMatrix * vec4(vec4(position, 1.0) * rows, 1.0)).xyz;

    // A ghost comes a little towards the eye, or it would flicker where it lies on the decoded surface.
    gl_Position = projectionMatrix * vec4(viewPosition * (1.0 - 0.002 * ghostShare), 1.0);
    gl_Position.z = depthBand.x * gl_Position.w + 0.5 * (depthBand.y - depthBand.x) * (gl_Position.z + gl_Position.w);
}
