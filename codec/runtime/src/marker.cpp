#include <posepress/marker.h>

namespace posepress::runtime {

Matrix2 multiply2(const Matrix2& parent, const Matrix2& child) noexcept {
    return {parent.a * child.a + parent.c * child.b,
            parent.b * child.a + parent.d * child.b,
            parent.a * child.c + parent.c * child.d,
            parent.b * child.c + parent.d * child.d,
            parent.a * child.x + parent.c * child.y + parent.x,
            parent.b * child.x + parent.d * child.y + parent.y};
}

Matrix fromPlane(const Matrix2& matrix) noexcept {
    return {{matrix.a, matrix.b, 0, 0, matrix.c, matrix.d, 0, 0, 0, 0, 1, 0, matrix.x, matrix.y, 0, 1}};
}

Matrix2 toPlane(const Matrix& matrix) noexcept {
    return {matrix.m[0], matrix.m[1], matrix.m[4], matrix.m[5], matrix.m[12], matrix.m[13]};
}

} // namespace posepress::runtime
