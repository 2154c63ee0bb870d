#include "codec/cutout/rig_writer.h"

#include "codec/core/byte_writer.h"
#include "codec/core/error.h"

#include <numbers>

namespace posepress::cutout {
namespace {

using namespace format;
using runtime::format::EntryKind;

std::uint16_t narrow(std::size_t value) {
    return static_cast<std::uint16_t>(value);
}

BoneRecord recordOf(const Bone& bone, bool isRoot) {
    int flags = isRoot ? IsRoot : 0;
    if (bone.parent)
        flags |= (bone.inheritsTranslation ? InheritsTranslation : 0) | (bone.inheritsRotation ? InheritsRotation : 0) |
                 (bone.inheritsScale ? InheritsScale : 0) | (bone.inheritsReflection ? InheritsReflection : 0);
    const std::uint16_t parent = narrow(bone.parent.value_or(runtime::format::rootParent));
    return {
        parent,    static_cast<std::uint16_t>(flags), bone.angle, bone.skew, bone.scaleX, bone.scaleY, bone.x, bone.y,
        bone.tipPx};
}

MarkerRecord recordOf(const Marker& marker, const std::vector<Bone>& bones) {
    const auto bone = std::ranges::find(bones, marker.bone, &Bone::name);
    if (bone == bones.end())
        throw Error("the marker '" + marker.name + "' is on the bone '" + marker.bone + "', which the rig lacks");
    const double angle = marker.angleDegrees * std::numbers::pi / 180;
    const auto cosine = static_cast<float>(std::cos(angle));
    const auto sine = static_cast<float>(std::sin(angle));
    return {static_cast<std::uint16_t>(bone - bones.begin()),
            static_cast<std::uint16_t>(marker.kind),
            {cosine, sine, -sine, cosine, static_cast<float>(marker.x), static_cast<float>(marker.y)}};
}

bool hasLooks(const Armature& armature) {
    return !armature.meshes.empty() || !armature.premultipliedPages.empty() ||
           std::ranges::any_of(armature.images, [](const Image& image) { return image.tint != Image().tint; });
}

std::uint16_t featuresOf(const Armature& armature) {
    return static_cast<std::uint16_t>((hasLooks(armature) ? HasMeshes : 0) | (armature.skins.empty() ? 0 : HasSkins));
}

void writeMeshes(ByteWriter& out, const Armature& armature, const std::set<std::size_t>& deformedMeshes) {
    ByteWriter records, vertices, weightBones, weights, indices;
    for (std::size_t index = 0; index < armature.meshes.size(); ++index) {
        const Mesh& mesh = armature.meshes[index];
        records.write(MeshRecord{narrow(mesh.vertices.size()), narrow(deformedMeshes.count(index)),
                                 static_cast<std::uint32_t>(mesh.indices.size())});
        for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
            vertices.write(VertexRecord{mesh.vertices[vertex].u, mesh.vertices[vertex].v});
            for (const Mesh::Weight& weight : mesh.weightsOf(vertex)) {
                weightBones.write(narrow(weight.bone | (&weight == &mesh.weightsOf(vertex).back() ? endsVertex : 0U)));
                weights.write(WeightRecord{weight.x, weight.y, weight.share});
            }
        }
        for (const std::uint16_t corner : mesh.indices)
            indices.write(corner);
    }
    const auto count = [](const ByteWriter& list, std::size_t size) {
        return static_cast<std::uint32_t>(list.size() / size);
    };
    out.write(MeshesHeader{count(records, sizeof(MeshRecord)), count(vertices, sizeof(VertexRecord)),
                           count(weights, sizeof(WeightRecord)), count(indices, sizeof(std::uint16_t))});
    for (const Image& image : armature.images) {
        const auto [red, green, blue, alpha] = image.tint;
        out.write(LookRecord{narrow(image.mesh.value_or(noMesh)), {red, green, blue, alpha}});
    }
    for (std::size_t page = 0; page < armature.pages.size(); ++page)
        out.write(static_cast<std::uint8_t>(armature.premultipliedPages.count(page)));
    for (const ByteWriter* list : {&records, &vertices, &weightBones, &weights, &indices})
        out.writeBytes(list->bytes());
}

void writeSkins(ByteWriter& out, const Armature& armature) {
    out.write(SkinsHeader{narrow(armature.skins.size()), narrow(armature.displayCount)});
    for (const Skin& skin : armature.skins)
        out.write(SkinRecord{narrow(skin.images.size()), narrow(skin.isWorn ? 1 : 0)});
    for (const Skin& skin : armature.skins)
        for (const auto& [display, image] : skin.images)
            out.write(SkinEntry{display, image});
}

} // namespace

PackEntry writeArmature(const KeyedArmature& rig, const std::set<std::size_t>& deformedMeshes) {
    const Armature& armature = rig.armature;
    if (armature.markers.size() > limits::markers)
        throw Error("it has more than the limit of " + std::to_string(limits::markers) + " markers");
    ByteWriter out;
    std::vector<std::string_view> names;
    out.write(RigHeader{featuresOf(armature), narrow(armature.bones.size()), narrow(armature.imageSlots.size()),
                        narrow(armature.images.size()), narrow(armature.markers.size()),
                        narrow(armature.pages.size())});
    for (const Bone& bone : armature.bones) {
        out.write(recordOf(bone, std::ranges::binary_search(rig.roots, names.size())));
        names.emplace_back(bone.name);
    }
    for (const Slot& slot : armature.imageSlots) {
        out.write(SlotRecord{narrow(slot.bone), slot.image, static_cast<std::uint16_t>(slot.blend), slot.colour});
        names.emplace_back(slot.name);
    }
    for (const Image& image : armature.images) {
        out.write(ImageRecord{narrow(image.slot), narrow(image.page), image.x, image.y, image.width, image.height,
                              image.toBone});
        names.emplace_back(image.name);
    }
    for (const Marker& marker : armature.markers) {
        out.write(recordOf(marker, armature.bones));
        names.emplace_back(marker.name);
    }
    names.insert(names.end(), armature.pages.begin(), armature.pages.end());
    if (hasLooks(armature))
        writeMeshes(out, armature, deformedMeshes);
    if (!armature.skins.empty())
        writeSkins(out, armature);
    for (const Skin& skin : armature.skins)
        names.emplace_back(skin.name);
    std::uint32_t end = 0;
    for (const std::string_view name : names)
        out.write(end += static_cast<std::uint32_t>(name.size()));
    for (const std::string_view name : names)
        out.writeText(name);
    return {EntryKind::CutoutRig, armature.name, std::move(out).take()};
}

std::optional<PackEntry> writeEvents(std::span<const Animation> animations) {
    ByteWriter records, texts;
    const auto addText = [&](const std::string& text) {
        texts.writeText(text);
        return static_cast<std::uint32_t>(text.size());
    };
    for (std::uint32_t index = 0; index < animations.size(); ++index) {
        std::vector<Event> events = animations[index].events;
        std::ranges::stable_sort(events, {}, &Event::frame);
        for (const Event& event : events)
            records.write(EventRecord{event.frame / animations[index].framesPerSecond, index, addText(event.name),
                                      addText(event.text), addText(event.audio), event.integer, event.number,
                                      event.volume, event.balance, narrow(event.bone.value_or(noEventTarget)),
                                      narrow(event.slot.value_or(noEventTarget)),
                                      static_cast<std::uint32_t>(event.kind)});
    }
    if (records.size() == 0)
        return std::nullopt;
    ByteWriter out;
    out.write(static_cast<std::uint32_t>(records.size() / sizeof(EventRecord)));
    out.writeBytes(records.bytes());
    out.writeBytes(texts.bytes());
    return PackEntry{EntryKind::CutoutEvents, {}, std::move(out).take()};
}

} // namespace posepress::cutout
