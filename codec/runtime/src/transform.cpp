#include <posepress/transform.h>

namespace posepress::runtime {

Matrix toMatrix(const Transform& transform) noexcept {
    const auto [x, y, z, w] = transform.rotation;
    const Vec3& scale = transform.scale;
    const Vec3& position = transform.translation;
    // clang-format off
    return {{
        (1 - 2 * (y * y + z * z)) * scale.x, 2 * (x * y + z * w) * scale.x, 2 * (x * z - y * w) * scale.x, 0,
        2 * (x * y - z * w) * scale.y, (1 - 2 * (x * x + z * z)) * scale.y, 2 * (y * z + x * w) * scale.y, 0,
        2 * (x * z + y * w) * scale.z, 2 * (y * z - x * w) * scale.z, (1 - 2 * (x * x + y * y)) * scale.z, 0,
        position.x, position.y, position.z, 1}};
    // clang-format on
}

Matrix multiply(const Matrix& parent, const Matrix& child) noexcept {
    Matrix product;
    for (int column = 0; column < 16; column += 4) {
        for (int row = 0; row < 4; ++row) {
            product.m[column + row] = parent.m[row] * child.m[column] + parent.m[4 + row] * child.m[column + 1] +
                                      parent.m[8 + row] * child.m[column + 2];
        }
    }
    for (int row = 0; row < 4; ++row)
        product.m[12 + row] += parent.m[12 + row];
    return product;
}

} // namespace posepress::runtime
