#version 330 core

// viewers/trail_model.h describes the position and the table.
in vec3 vertexPosition;

flat out vec3 color;

uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;
uniform sampler2D trails;

const vec3 originalColor = vec3(0.93);
const vec3 decodedColor = vec3(1.0, 0.42, 0.10);
const vec3 rootPathColor = vec3(0.25, 0.80, 0.55);

const float firstRingKind = 4.0;

// A ring's points are one place in space, and spread out on the screen.
vec4 project(vec4 point, vec2 aspect) {
    vec4 projected = projectionMatrix * viewMatrix * vec4(point.xyz, 1.0);
    if (point.w >= firstRingKind) {
        float radians = fract(point.w) * 4.0 * 3.14159265;
        float radius = point.w < firstRingKind + 1.0 ? 0.075 : 0.045;
        projected.xy += vec2(cos(radians), sin(radians)) * radius * projected.w / aspect;
    }
    return projected;
}

void main() {
    vec2 aspect = vec2(projectionMatrix[1][1] / projectionMatrix[0][0], 1.0);
    vec4 from = texelFetch(trails, ivec2(int(vertexPosition.x), 0), 0);
    vec4 to = texelFetch(trails, ivec2(int(vertexPosition.x) + 1, 0), 0);
    vec4 start = project(from, aspect);
    vec4 end = project(to, aspect);
    bool isRootPath = from.w == 3.0;
    bool isDecoded = from.w == 2.0 || from.w >= firstRingKind + 1.0;
    color = isRootPath ? rootPathColor : isDecoded ? decodedColor : originalColor;
    if (from.w == 0.0 || to.w == 0.0 || start.w <= 0.0 || end.w <= 0.0) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }

    // Widened on the screen, so that it is as thick at any distance.
    vec2 run = (end.xy / end.w - start.xy / start.w) * aspect;
    vec2 along = length(run) > 1e-7 ? normalize(run) : vec2(1.0, 0.0);
    vec2 corner = vec2(-along.y, along.x) * vertexPosition.z + along * (vertexPosition.y - 0.5);
    vec4 point = mix(start, end, vertexPosition.y);
    // The decoded trail is the thinner and nearer, so both show where they agree. Both are in front of the bones.
    // The root's path lies between the character and the ground.
    float halfWidth = isDecoded ? 0.0036 : 0.0062;
    float depth = isRootPath ? 0.985 : isDecoded ? -0.9999 : -0.999;
    gl_Position = vec4(point.xy / point.w + corner * halfWidth / aspect, depth, 1.0);
}
