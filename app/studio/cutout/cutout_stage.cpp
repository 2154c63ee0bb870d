#include "app/studio/cutout/cutout_stage.h"

#include "app/studio/common/qt_strings.h"
#include "codec/cutout/drawing.h"

#include <QPainter>

#include <cmath>

namespace posepress {
namespace {

using runtime::Playback;

QTransform toQt(const runtime::Matrix2& matrix) {
    return {matrix.a, matrix.b, matrix.c, matrix.d, matrix.x, matrix.y};
}

/// Its pole stands on the origin, and it flies along x.
CutoutPicture::Part pennantAt(const QTransform& toWorld) {
    static const QImage image = [] {
        QImage pennant(128, 200, QImage::Format_ARGB32_Premultiplied);
        pennant.fill(Qt::transparent);
        QPainter painter(&pennant);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(QColor(28, 34, 44), 3));
        painter.setBrush(QColor(218, 84, 68));
        painter.drawPolygon(QPolygon({{10, 8}, {122, 42}, {10, 76}}));
        painter.setBrush(QColor(238, 228, 204));
        painter.drawRoundedRect(3, 3, 10, 194, 5, 5);
        return pennant;
    }();
    return {image, image.rect(), QTransform(0.5, 0, 0, 0.5, -4, -90) * toWorld};
}

QTransform fartherFrom(const QTransform& exact, const QTransform& decoded, double factor) {
    const auto element = [&](qreal (QTransform::*get)() const) {
        return std::lerp((exact.*get)(), (decoded.*get)(), factor);
    };
    return {element(&QTransform::m11), element(&QTransform::m12), element(&QTransform::m21),
            element(&QTransform::m22), element(&QTransform::dx),  element(&QTransform::dy)};
}

template <typename Placed>
void exaggerate(const std::vector<Placed>& exact, std::vector<Placed>& decoded, double factor) {
    for (std::size_t i = 0; i < std::min(exact.size(), decoded.size()); ++i)
        decoded[i].toWorld = fartherFrom(exact[i].toWorld, decoded[i].toWorld, factor);
}

void addMesh(const cutout::Mesh& mesh, std::span<const runtime::CutoutVertex> placed, CutoutPicture::Part& part) {
    for (const auto& [x, y, u, v, colour] : placed)
        part.vertices.push_back({{x, y}, {u, v}, mesh.boneOf(part.vertices.size())});
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3)
        part.triangles.push_back({mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2]});
}

} // namespace

CutoutStage::CutoutStage(std::shared_ptr<const runtime::CutoutRig> rig, std::shared_ptr<const CutoutSource> source,
                         const ImportedArmature& armature, const PropChoices& props)
    : rig_(std::move(rig)), source_(std::move(source)), lead_{scene_.add(*rig_), rig_.get(), &armature} {
    if (!lead_.object)
        throw std::bad_alloc();
    for (const auto& [name, prop] : props)
        if (const runtime::Marker* marker = rig_->findMarker(name))
            addProp(*marker, prop);
}

void CutoutStage::addProp(const runtime::Marker& marker, const std::optional<std::string>& armature) {
    Actor prop{armature ? runtime::ObjectId() : scene_.addNull()};
    for (std::size_t i = 0; i < source_->props.size() && !prop.object; ++i)
        if (const runtime::CutoutRig* rig = source_->props[i].get(); rig && rig->name() == armature)
            prop = {scene_.add(*rig), rig, &source_->armatures[i]};
    if (scene_.attach(prop.object, lead_.object, marker) == runtime::AttachStatus::Ok)
        props_.push_back(prop);
}

void CutoutStage::addParts(const Actor& actor, CutoutPicture& picture) const {
    const runtime::Matrix2 world = toPlane(scene_.world(actor.object));
    if (!actor.rig) {
        picture.parts.emplace_back(pennantAt(toQt(world))).identity = {actor.object.index, 0};
        return;
    }
    const runtime::CutoutFrame frame = scene_.frame(actor.object);
    const cutout::Armature& armature = actor.armature->armature;
    cutout::Drawing drawing(*actor.rig);
    for (const runtime::CutoutPart& drawn : drawing.parts(scene_.draw(actor.object, drawing.buffers()))) {
        const runtime::CutoutImage& image = actor.rig->image(drawn.image);
        const std::size_t bone = actor.rig->slot(drawn.slot).bone;
        CutoutPicture::Part part{source_->pages.at(actor.armature->pageFiles.at(image.page)),
                                 QRectF(image.x, image.y, image.width, image.height),
                                 toQt(multiply2(world, multiply2(frame.bones[bone], image.toBone))),
                                 drawing.verticesOf(drawn).front().colour,
                                 drawn.blend,
                                 &actor == &lead_ ? std::optional(bone) : std::nullopt,
                                 {actor.object.index, drawn.slot}};
        if (const std::optional<std::size_t> mesh = armature.images.at(drawn.image).mesh)
            addMesh(armature.meshes.at(*mesh), drawing.verticesOf(drawn), part);
        picture.parts.push_back(std::move(part));
    }
}

CutoutPicture CutoutStage::pictureAt(std::size_t animation, double seconds) {
    if (animation < rig_->animationCount())
        scene_.play(lead_.object, rig_->animation(static_cast<std::uint32_t>(animation)), Playback::Clamp, seconds);
    for (const Actor& prop : props_)
        if (prop.rig && prop.rig->animationCount() > 0)
            scene_.play(prop.object, prop.rig->animation(0), Playback::Loop, seconds);
    scene_.update(0);

    CutoutPicture picture;
    addParts(lead_, picture);
    for (const Actor& prop : props_)
        addParts(prop, picture);
    for (std::uint32_t bone = 0; bone < rig_->boneCount(); ++bone)
        picture.bones.push_back({toQt(scene_.frame(lead_.object).bones[bone]), rig_->bone(bone).tipPx, Qt::lightGray});
    for (std::uint32_t i = 0; i < rig_->markerCount(); ++i)
        picture.markers.push_back({toQString(rig_->markerName(i)),
                                   toQt(toPlane(scene_.world(lead_.object, rig_->marker(i)))), rig_->marker(i).kind});
    return picture;
}

QRectF CutoutStage::boundsOf(std::size_t animation) {
    constexpr int stepCount = 24;
    const double duration = animation < rig_->animationCount()
                                ? rig_->animation(static_cast<std::uint32_t>(animation)).durationSeconds()
                                : 0;
    QRectF shown, skeleton;
    const auto around = [](const QTransform& toWorld, double tipPx) {
        return toWorld.mapRect(QRectF(0, 0, tipPx, 0)).adjusted(-16, -16, 16, 16);
    };
    for (int step = 0; step <= stepCount; ++step) {
        const CutoutPicture picture = pictureAt(animation, duration * step / stepCount);
        for (const CutoutPicture::Part& part : picture.parts)
            shown |= part.worldBounds();
        for (const CutoutPicture::Bone& bone : picture.bones)
            skeleton |= around(bone.toWorld, bone.tipPx);
        for (const CutoutPicture::Marker& marker : picture.markers)
            shown |= shown.isEmpty() ? QRectF() : around(marker.toWorld, 0);
    }
    const QRectF bounds = shown.isEmpty() ? skeleton : shown;
    return std::isfinite(bounds.width() + bounds.height()) && !bounds.isEmpty() ? bounds : QRectF(-100, -100, 200, 200);
}

void forPartsOfBoth(const CutoutPicture& exact, CutoutPicture& decoded,
                    const std::function<void(const CutoutPicture::Part&, CutoutPicture::Part&)>& visit) {
    for (CutoutPicture::Part& part : decoded.parts)
        if (const auto same = std::ranges::find(exact.parts, part.identity, &CutoutPicture::Part::identity);
            same != exact.parts.end() && same->vertices.size() == part.vertices.size())
            visit(*same, part);
}

CutoutPicture exaggerated(const CutoutPicture& exact, CutoutPicture decoded, double factor) {
    forPartsOfBoth(exact, decoded, [=](const CutoutPicture::Part& original, CutoutPicture::Part& part) {
        part.toWorld = fartherFrom(original.toWorld, part.toWorld, factor);
        for (std::size_t i = 0; i < part.vertices.size(); ++i)
            part.vertices[i].world += (part.vertices[i].world - original.vertices[i].world) * (factor - 1);
    });
    exaggerate(exact.bones, decoded.bones, factor);
    exaggerate(exact.markers, decoded.markers, factor);
    return decoded;
}

} // namespace posepress
