#pragma once

#include "viewers/character_model.h"

#include <QString>

namespace Qt3DCore {
class QNode;
} // namespace Qt3DCore

namespace Qt3DRender {
class QAbstractTexture;
class QEffect;
class QGeometryRenderer;
} // namespace Qt3DRender

/// Makes Qt3D's nodes from plain data. Each belongs to the parent that is passed.
namespace posepress {

enum class Surface : std::uint8_t { Solid, SeeThrough };

/// Draws with :/shaders/NAME.vert and .frag, depth-tested and two-sided.
[[nodiscard]] Qt3DRender::QEffect* makeEffect(const QString& shaderName, Surface surface, Qt3DCore::QNode* parent);

[[nodiscard]] Qt3DRender::QGeometryRenderer* makeTriangles(const ShaderMesh& mesh, Qt3DCore::QNode* parent);
/// Some of those of `whole`, whose buffers it shares.
[[nodiscard]] Qt3DRender::QGeometryRenderer* makeTriangles(Qt3DRender::QGeometryRenderer& whole, const Batch& batch);

[[nodiscard]] Qt3DRender::QAbstractTexture* makeTexture(std::shared_ptr<const Texture> texture,
                                                        Qt3DCore::QNode* parent);

/// A float texture that holds a table row after row. Uniform arrays would stop at about a thousand bones.
[[nodiscard]] Qt3DRender::QAbstractTexture* makeTable(std::size_t texelCount, Qt3DCore::QNode* parent);
void fillTable(Qt3DRender::QAbstractTexture& table, std::span<const Texel> texels);

} // namespace posepress
