#include "codec/core/error.h"
#include "codec/io/cutout/spine/spine_reader.h"
#include "codec/io/text.h"

#include <cmath>

namespace posepress::spine {
namespace {

/// From the pixels of the region's rectangle on its page to those of the whole, upright picture.
Matrix2 pageToPicture(const Region& region) {
    const float width = narrow(region.width), height = narrow(region.height);
    const std::array<Matrix2, 4> upright{
        {{1, 0, 0, 1, 0, 0}, {0, 1, -1, 0, width, 0}, {-1, 0, 0, -1, width, height}, {0, -1, 1, 0, 0, height}}};
    const Matrix2 untrim{
        1, 0, 0, 1, narrow(region.trimLeft), narrow(region.fullHeight - region.trimBottom - region.height)};
    return multiply2(untrim, upright.at(static_cast<std::size_t>(region.quarterTurns)));
}

Matrix2 meshToPage(const Region& region) {
    // It only turns and moves, so its inverse is its transpose.
    const auto [a, b, c, d, x, y] = pageToPicture(region);
    const Matrix2 toPage{a, c, b, d, narrow(region.x) - (a * x + b * y), narrow(region.y) - (c * x + d * y)};
    return multiply2(toPage, {narrow(region.fullWidth), 0, 0, narrow(region.fullHeight), 0, 0});
}

Matrix2 regionToBone(const JsonObject& json, const Region& region) {
    const double angle = readNumber(json, "rotation") * angleFactor;
    const double width = readNumber(json, "width", region.fullWidth) * readNumber(json, "scaleX", 1);
    const double height = readNumber(json, "height", region.fullHeight) * readNumber(json, "scaleY", 1);
    const float cosine = narrow(std::cos(angle)), sine = narrow(std::sin(angle));
    const Matrix2 placed{cosine, sine, -sine, cosine, narrow(readNumber(json, "x")), narrow(-readNumber(json, "y"))};
    const Matrix2 centred{narrow(width / region.fullWidth),
                          0,
                          0,
                          narrow(height / region.fullHeight),
                          narrow(-width / 2),
                          narrow(-height / 2)};
    return multiply2(placed, multiply2(centred, pageToPicture(region)));
}

/// "vertices" has a pair for each, or else for each a count and that many of bone, x, y and weight.
cutout::Mesh readVertices(const JsonObject& json, std::size_t vertexCount, std::size_t slot, const Reading& reading) {
    const std::vector<double> numbers = readNumbers(json, "vertices");
    const auto need = [&](bool isSound) {
        if (!isSound)
            json.refuse("vertices", "a point, or a count and that many bones with a point and a weight, for each of " +
                                        counted(vertexCount, "corner"));
    };
    cutout::Mesh mesh;
    std::size_t next = 0;
    while (mesh.vertices.size() < vertexCount) {
        need(next < numbers.size());
        if (numbers.size() == 2 * vertexCount) {
            mesh.weights.push_back(
                {reading.armature.imageSlots[slot].bone, narrow(numbers[next]), narrow(-numbers[next + 1])});
            next += 2;
        } else {
            const std::size_t count = rigs::indexBelow(numbers[next++], numbers.size()).value_or(0);
            need(count > 0 && next + 4 * count <= numbers.size());
            for (const std::size_t end = next + 4 * count; next < end; next += 4) {
                const std::optional<std::size_t> bone = rigs::indexBelow(numbers[next], reading.bones.size());
                need(bone.has_value());
                mesh.weights.push_back({bone.value_or(0), narrow(numbers[next + 1]), narrow(-numbers[next + 2]),
                                        narrow(numbers[next + 3])});
            }
        }
        mesh.vertices.push_back({0, 0, mesh.weights.size()});
    }
    need(next == numbers.size());
    return mesh;
}

cutout::Mesh readMesh(const JsonObject& json, std::size_t slot, const Reading& reading) {
    const std::vector<double> uvs = readNumbers(json, "uvs");
    if (uvs.empty() || uvs.size() % 2 != 0)
        json.refuse("uvs", "a pair of numbers for each vertex");
    cutout::Mesh mesh = readVertices(json, uvs.size() / 2, slot, reading);
    mesh.indices = rigs::readTriangles(json, mesh.vertices.size());
    for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        mesh.vertices[vertex].u = narrow(uvs[2 * vertex]);
        mesh.vertices[vertex].v = narrow(uvs[2 * vertex + 1]);
    }
    return mesh;
}

cutout::Spline readSpline(const JsonObject& json, std::size_t slot, const Reading& reading) {
    const std::size_t vertexCount =
        rigs::indexBelow(readNumber(json, "vertexCount"), cutout::limits::meshVertices).value_or(0);
    if (vertexCount < 6 || vertexCount % 3 != 0)
        json.refuse("vertexCount", "three for each of two or more knots");
    cutout::Spline spline{readVertices(json, vertexCount, slot, reading), readFlag(json, "closed", false),
                          readFlag(json, "constantSpeed", true), readNumbers(json, "lengths")};
    if (!spline.hasConstantSpeed && spline.restLengthsPx.size() < vertexCount / 3 - (spline.isClosed ? 0 : 1))
        json.refuse("lengths", "a number for each curve");
    return spline;
}

struct Attachment {
    std::size_t skin = 0, slot = 0;
    std::string name, type;
    JsonObject json;
};

std::size_t frameCountOf(const JsonObject& attachment) {
    const std::optional<JsonObject> sequence = attachment.object("sequence");
    return static_cast<std::size_t>(sequence ? sequence->integer("count", 1, cutout::limits::images).value_or(1) : 1);
}

/// The frames of a sequence have their numbers after the name.
std::string regionNameOf(const Attachment& attachment, std::size_t frame) {
    const JsonObject& json = attachment.json;
    std::string name = json.string("path").value_or(json.string("name").value_or(attachment.name));
    if (const std::optional<JsonObject> sequence = json.object("sequence")) {
        const std::string number = std::to_string(sequence->integer("start").value_or(1) + static_cast<long>(frame));
        const auto digits = static_cast<std::size_t>(sequence->integer("digits", 0, 32).value_or(0));
        name += std::string(digits - std::min(digits, number.size()), '0') + number;
    }
    return name;
}

class SkinReader {
public:
    SkinReader(const Atlas& atlas, Reading& reading)
        : atlas_(atlas), reading_(reading), skins_(reading.armature.skins) {}

    void read(const JsonObject& root) {
        skins_ = {{"default"}};
        for (const JsonObject& json : root.objects("skins"))
            list(json);
        for (auto& [name, placeholder] : reading_.placeholders)
            placeholder.firstDisplay = reading_.addDisplays(placeholder.frameCount);
        // A linked mesh may come before the one that it takes after.
        for (const Attachment& attachment : attachments_)
            if (attachment.type == "mesh" && !isLinked(attachment))
                reading_.meshes[nameOf(attachment)] =
                    reading_.addMesh(readMesh(attachment.json, attachment.slot, reading_));
        for (const Attachment& attachment : attachments_)
            add(attachment);
        for (const Attachment& attachment : attachments_)
            if (attachment.skin == 0)
                moveToSkinsOfItsBone(attachment);
    }

private:
    static bool isLinked(const Attachment& attachment) {
        return attachment.type == "linkedmesh" || (attachment.type == "mesh" && attachment.json.find("parent"));
    }

    [[nodiscard]] AttachmentName nameOf(const Attachment& attachment) const {
        return {skins_[attachment.skin].name, attachment.slot, attachment.name};
    }

    void list(const JsonObject& json) {
        const std::string skinName = json.string("name").value_or("default");
        if (!skinNames_.insert(skinName).second)
            throw Error("two skins are named " + inQuotes(skinName));
        checkCount(skinNames_.size(), cutout::limits::skins, "skins");
        const std::size_t skin = skinName == "default" ? 0 : skins_.size();
        if (skin > 0)
            skins_.push_back({skinName});
        for (const std::string& name : json.strings("bones"))
            if (const auto bone = reading_.bones.find(name); bone != reading_.bones.end())
                listBone(bone->second, skin);
        for (const char* kind : {"ik", "transform", "path"})
            for (const std::string& name : json.strings(kind))
                if (const auto found = reading_.constraints.find({kind, name}); found != reading_.constraints.end())
                    skins_[skin].constraints.insert(found->second);
        forMembers(json, "attachments", [&](const JsonObject& bySlot, const std::string& slotName) {
            const auto slot = reading_.imageSlots.find(slotName);
            if (slot == reading_.imageSlots.end())
                return reading_.omissions.add("attachments for slots that are not there are left out", slotName);
            forMembers(bySlot, slotName, [&](const JsonObject& byName, const std::string& name) {
                const JsonObject own = byName.need(name, byName.object(name));
                attachments_.push_back(
                    {skin, slot->second, name, lowerCase(own.string("type").value_or("region")), own});
                Placeholder& placeholder = reading_.placeholders[{slot->second, name}];
                placeholder.frameCount = std::max(placeholder.frameCount, frameCountOf(own));
                if (const std::optional<JsonObject> sequence = own.object("sequence"))
                    placeholder.restFrame =
                        static_cast<std::size_t>(std::max(sequence->integer("setup").value_or(0), 0));
            });
        });
    }

    /// A skin that has a bone has all that it hangs from.
    void listBone(std::size_t last, std::size_t skin) {
        for (std::optional<std::size_t> bone = last; bone && skinsOfBones_[*bone].insert(skin).second;)
            bone = reading_.armature.bones[*bone].parent;
    }

    /// A slot on a skin's bone shows nothing without that skin, not even what the default skin has for it.
    void moveToSkinsOfItsBone(const Attachment& attachment) {
        const std::size_t bone = reading_.armature.imageSlots[attachment.slot].bone;
        const std::set<std::size_t>& skins = skinsOfBones_[bone];
        if (!reading_.bonesOfSkins.contains(bone) || skins.contains(0))
            return;
        const Placeholder& placeholder = reading_.placeholders.at({attachment.slot, attachment.name});
        checkCount(reading_.switchCells += placeholder.frameCount * skins.size(), cutout::limits::cells,
                   "skins times images");
        for (std::size_t frame = 0; frame < placeholder.frameCount; ++frame) {
            const auto entry = skins_[0].images.extract(placeholder.display(frame));
            for (auto skin = skins.begin(); entry && skin != skins.end(); ++skin)
                skins_[*skin].images.try_emplace(entry.key(), entry.mapped());
        }
    }

    std::size_t linkedMeshOf(const Attachment& attachment) {
        const JsonObject& json = attachment.json;
        const char* key = json.find("source") ? "source" : "parent";
        const auto source = reading_.meshes.find(
            {json.string("skin").value_or("default"), attachment.slot, json.string(key).value_or("")});
        if (source == reading_.meshes.end())
            json.refuse(key, "the name of a mesh of the same slot");
        const bool deformsAlike = readFlag(json, "timelines", readFlag(json, "deform", true));
        const std::size_t mesh =
            deformsAlike ? source->second : reading_.addMesh(reading_.armature.meshes[source->second]);
        return reading_.meshes[nameOf(attachment)] = mesh;
    }

    std::uint16_t imageOf(const Attachment& attachment, std::size_t frame, std::optional<std::size_t> mesh) {
        const std::string name = regionNameOf(attachment, frame);
        const auto found = atlas_.regions.find(name);
        if (found == atlas_.regions.end()) {
            reading_.omissions.add(atlas_.pages.empty()
                                       ? "no atlas (NAME.atlas) is beside it, so its images are not drawn"
                                       : "images that the atlas lacks are not drawn",
                                   name);
            return cutout::noImage;
        }
        const Region& region = found->second;
        const bool isOnItsSide = region.quarterTurns % 2 != 0;
        return reading_.addImage({name, attachment.slot, 0, narrow(region.x), narrow(region.y),
                                  narrow(isOnItsSide ? region.height : region.width),
                                  narrow(isOnItsSide ? region.width : region.height),
                                  mesh ? meshToPage(region) : regionToBone(attachment.json, region), mesh,
                                  readColour(attachment.json, "color")},
                                 atlas_.pages[region.page]);
    }

    void addImages(const Attachment& attachment, const Placeholder& placeholder) {
        std::optional<std::size_t> mesh;
        if (attachment.type != "region")
            mesh = isLinked(attachment) ? linkedMeshOf(attachment) : reading_.meshes.at(nameOf(attachment));
        checkCount(reading_.switchCells += placeholder.frameCount, cutout::limits::cells, "skins times images");
        const std::size_t ownCount = frameCountOf(attachment.json);
        std::uint16_t image = cutout::noImage;
        for (std::size_t frame = 0; frame < placeholder.frameCount; ++frame) {
            if (frame < ownCount)
                image = imageOf(attachment, frame, mesh);
            skins_[attachment.skin].images[placeholder.display(frame)] = image;
        }
    }

    void add(const Attachment& attachment) {
        const Placeholder& placeholder = reading_.placeholders.at({attachment.slot, attachment.name});
        const JsonObject& json = attachment.json;
        cutout::Armature& armature = reading_.armature;
        if (attachment.type == "region" || attachment.type == "mesh" || attachment.type == "linkedmesh")
            return addImages(attachment, placeholder);
        skins_[attachment.skin].images[placeholder.firstDisplay] = cutout::noImage;
        if (attachment.type == "path") {
            skins_[attachment.skin].splines[placeholder.firstDisplay] = reading_.splines[nameOf(attachment)] =
                armature.splines.size();
            reading_.countMesh(armature.splines.emplace_back(readSpline(json, attachment.slot, reading_)).points);
        } else if (attachment.type == "point") {
            reading_.addMarker({attachment.name, armature.bones[armature.imageSlots[attachment.slot].bone].name,
                                cutout::MarkerKind::Attachment, readNumber(json, "x"), 0 - readNumber(json, "y"),
                                0 - readNumber(json, "rotation")});
        } else {
            reading_.omissions.add(
                attachment.type == "clipping" ? "clipping is not supported, so what it would hide is drawn"
                : attachment.type == "boundingbox"
                    ? "bounding boxes are not supported, and are left out"
                    : "attachments of the type " + inQuotes(attachment.type) + " are not supported, and are left out",
                attachment.name);
        }
    }

    const Atlas& atlas_;
    Reading& reading_;
    std::vector<cutout::Skin>& skins_;
    std::set<std::string> skinNames_;
    std::map<std::size_t, std::set<std::size_t>> skinsOfBones_;
    std::vector<Attachment> attachments_;
};

} // namespace

void readSkins(const JsonObject& root, const Atlas& atlas, Reading& reading) {
    SkinReader(atlas, reading).read(root);
}

} // namespace posepress::spine
