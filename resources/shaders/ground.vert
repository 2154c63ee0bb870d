#version 330 core

// A corner of one triangle that covers the pane.
in vec3 vertexPosition;

out vec3 ray;
out float paneHeight;

uniform mat4 inverseViewMatrix;
uniform mat4 projectionMatrix;

void main() {
    vec2 slope = vertexPosition.xy / vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
    ray = mat3(inverseViewMatrix) * vec3(slope, -1.0);
    paneHeight = 0.5 + 0.5 * vertexPosition.y;
    // Behind every depth band, so that a character below the ground still shows.
    gl_Position = vec4(vertexPosition.xy, 0.99, 1.0);
}
