#include "viewers/scene_parts.h"

#include <QUrl>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QAbstractTextureImage>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureDataUpdate>
#include <Qt3DRender/QTextureImageDataGenerator>
#include <Qt3DRender/QTextureWrapMode>

#include <algorithm>

namespace posepress {
namespace {

using Qt3DCore::QAttribute;
using namespace Qt3DRender;

constexpr std::size_t maxTableWidth = 4096;

template <typename Element>
QByteArray toBytes(std::span<const Element> elements) {
    return {reinterpret_cast<const char*>(elements.data()), static_cast<qsizetype>(elements.size_bytes())};
}

template <typename Element>
Qt3DCore::QBuffer* makeBuffer(const std::vector<Element>& elements, Qt3DCore::QNode* parent) {
    auto* buffer = new Qt3DCore::QBuffer(parent);
    buffer->setData(toBytes(std::span(elements)));
    return buffer;
}

void makeSeeThrough(QRenderPass& pass) {
    auto* blending = new QBlendEquationArguments;
    blending->setSourceRgb(QBlendEquationArguments::SourceAlpha);
    blending->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
    // The window itself stays opaque.
    blending->setSourceAlpha(QBlendEquationArguments::Zero);
    blending->setDestinationAlpha(QBlendEquationArguments::One);
    pass.addRenderState(blending);
    pass.addRenderState(new QBlendEquation);
    pass.addRenderState(new QNoDepthMask);
}

/// Qt3D calls it off the UI thread.
class TexturePixels : public QTextureImageDataGenerator {
public:
    explicit TexturePixels(std::shared_ptr<const Texture> texture) : texture_(std::move(texture)) {}

    QTextureImageDataPtr operator()() override {
        auto data = QTextureImageDataPtr::create();
        data->setImage(QImage(texture_->rgba.data(), texture_->width, texture_->height, QImage::Format_RGBA8888));
        return data;
    }
    bool operator==(const QTextureImageDataGenerator& other) const override {
        const auto* same = functor_cast<TexturePixels>(&other);
        return same && same->texture_ == texture_;
    }
    [[nodiscard]] qintptr id() const override { return Qt3DCore::functorTypeId<TexturePixels>(); }

private:
    std::shared_ptr<const Texture> texture_;
};

class TextureImage : public QAbstractTextureImage {
public:
    explicit TextureImage(std::shared_ptr<const Texture> texture) : texture_(std::move(texture)) {}

protected:
    [[nodiscard]] QTextureImageDataGeneratorPtr dataGenerator() const override {
        return QSharedPointer<TexturePixels>::create(texture_);
    }

private:
    std::shared_ptr<const Texture> texture_;
};

QTextureWrapMode::WrapMode wrapModeOf(TextureWrap wrap) {
    return wrap == TextureWrap::Clamp    ? QTextureWrapMode::ClampToEdge
           : wrap == TextureWrap::Mirror ? QTextureWrapMode::MirroredRepeat
                                         : QTextureWrapMode::Repeat;
}

} // namespace

QEffect* makeEffect(const QString& shaderName, Surface surface, Qt3DCore::QNode* parent) {
    auto* program = new QShaderProgram;
    program->setVertexShaderCode(QShaderProgram::loadSource(QUrl("qrc:/shaders/" + shaderName + ".vert")));
    program->setFragmentShaderCode(QShaderProgram::loadSource(QUrl("qrc:/shaders/" + shaderName + ".frag")));
    auto* depthTest = new QDepthTest;
    depthTest->setDepthFunction(QDepthTest::Less);
    auto* culling = new QCullFace;
    culling->setMode(QCullFace::NoCulling);

    auto* pass = new QRenderPass;
    pass->setShaderProgram(program);
    pass->addRenderState(depthTest);
    pass->addRenderState(culling);
    if (surface == Surface::SeeThrough)
        makeSeeThrough(*pass);

    auto* technique = new QTechnique;
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(3);
    technique->addRenderPass(pass);

    auto* effect = new QEffect(parent);
    effect->addTechnique(technique);
    return effect;
}

QGeometryRenderer* makeTriangles(const ShaderMesh& mesh, Qt3DCore::QNode* parent) {
    auto* triangles = new QGeometryRenderer(parent);
    auto* geometry = new Qt3DCore::QGeometry(triangles);

    Qt3DCore::QBuffer* vertices = makeBuffer(mesh.vertices, geometry);
    const auto addInput = [&](const char* name, uint floatCount, uint byteOffset) {
        geometry->addAttribute(new QAttribute(vertices, name, QAttribute::Float, floatCount,
                                              static_cast<uint>(mesh.vertices.size()), byteOffset,
                                              sizeof(ShaderVertex)));
    };
    addInput("vertexPosition", 3, offsetof(ShaderVertex, position));
    addInput("vertexNormal", 3, offsetof(ShaderVertex, normal));
    addInput("vertexJoints", 4, offsetof(ShaderVertex, joints));
    addInput("vertexWeights", 4, offsetof(ShaderVertex, weights));
    addInput("vertexEntries", 3, offsetof(ShaderVertex, firstMorphOffset));
    addInput("vertexColor", 4, offsetof(ShaderVertex, colour));
    addInput("vertexPaint", 3, offsetof(ShaderVertex, uv));

    auto* indices = new QAttribute(makeBuffer(mesh.indices, geometry), QAttribute::UnsignedInt, 1,
                                   static_cast<uint>(mesh.indices.size()));
    indices->setAttributeType(QAttribute::IndexAttribute);
    geometry->addAttribute(indices);

    triangles->setGeometry(geometry);
    return triangles;
}

QGeometryRenderer* makeTriangles(QGeometryRenderer& whole, const Batch& batch) {
    auto* triangles = new QGeometryRenderer(&whole);
    triangles->setGeometry(whole.geometry());
    triangles->setIndexBufferByteOffset(static_cast<int>(batch.firstIndex * sizeof(std::uint32_t)));
    triangles->setVertexCount(static_cast<int>(batch.indexCount));
    return triangles;
}

QAbstractTexture* makeTexture(std::shared_ptr<const Texture> texture, Qt3DCore::QNode* parent) {
    const auto [across, down, isPixelated] = texture->sampling;
    auto* made = new QTexture2D(parent);
    made->setFormat(QAbstractTexture::RGBA8_UNorm);
    made->setGenerateMipMaps(true);
    made->setMinificationFilter(QAbstractTexture::LinearMipMapNearest);
    made->setMagnificationFilter(isPixelated ? QAbstractTexture::Nearest : QAbstractTexture::Linear);
    made->wrapMode()->setX(wrapModeOf(across));
    made->wrapMode()->setY(wrapModeOf(down));
    made->addTextureImage(new TextureImage(std::move(texture)));
    return made;
}

QAbstractTexture* makeTable(std::size_t texelCount, Qt3DCore::QNode* parent) {
    const std::size_t width = std::clamp<std::size_t>(texelCount, 1, maxTableWidth);
    const std::size_t height = std::max<std::size_t>((texelCount + width - 1) / width, 1);
    auto* table = new QTexture2D(parent);
    table->setFormat(QAbstractTexture::RGBA32F);
    table->setSize(static_cast<int>(width), static_cast<int>(height));
    return table;
}

void fillTable(QAbstractTexture& table, std::span<const Texel> texels) {
    QByteArray bytes = toBytes(texels);
    bytes.resize(qsizetype{sizeof(Texel)} * table.width() * table.height(), '\0');

    const auto image = QTextureImageDataPtr::create();
    image->setTarget(QOpenGLTexture::Target2D);
    image->setFormat(QOpenGLTexture::RGBA32F);
    image->setPixelFormat(QOpenGLTexture::RGBA);
    image->setPixelType(QOpenGLTexture::Float32);
    image->setWidth(table.width());
    image->setHeight(table.height());
    image->setDepth(1);
    image->setLayers(1);
    image->setFaces(1);
    image->setMipLevels(1);
    image->setData(bytes, sizeof(Texel));

    QTextureDataUpdate update;
    update.setData(image);
    table.updateData(update);
}

} // namespace posepress
