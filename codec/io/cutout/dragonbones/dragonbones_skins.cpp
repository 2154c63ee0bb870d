#include "codec/io/cutout/dragonbones/dragonbones_reader.h"

#include <algorithm>

namespace posepress::dragonbones {
namespace {

/// The order is that of the numbers which older files have for them.
constexpr std::array<std::string_view, 5> displayTypes{"image", "armature", "mesh", "boundingbox", "path"};

Matrix2 regionToDisplay(const Region& region, const std::optional<JsonObject>& pivot) {
    const double pivotX = (pivot ? readNumber(*pivot, "x") : 0.5) * region.frameWidth + region.frameX;
    const double pivotY = (pivot ? readNumber(*pivot, "y") : 0.5) * region.frameHeight + region.frameY;
    const float scale = narrow(region.scale);
    const Matrix2 upright = region.isRotated ? Matrix2{0, -1, 1, 0, 0, narrow(region.width)} : Matrix2();
    return multiply2({scale, 0, 0, scale, narrow(-pivotX * region.scale), narrow(-pivotY * region.scale)}, upright);
}

Matrix2 meshToPage(const Region& region) {
    const float x = narrow(region.x), y = narrow(region.y), width = narrow(region.width),
                height = narrow(region.height);
    return region.isRotated ? Matrix2{0, height, -width, 0, x + width, y} : Matrix2{width, 0, 0, height, x, y};
}

struct ListedSkin {
    std::string name;
    /// By slot. A display may be null.
    std::map<std::size_t, std::vector<std::optional<JsonObject>>> displays = {};
};

class SkinReader {
public:
    SkinReader(const Atlas& atlas, Reading& reading) : atlas_(atlas), reading_(reading) {}

    void read(const JsonObject& armature) {
        std::vector<ListedSkin> skins;
        for (const JsonObject& json : armature.objects("skin"))
            skins.push_back(list(json));
        checkCount(skins.size(), cutout::limits::skins, "skins");
        if (const auto plain = std::ranges::find(skins, "default", &ListedSkin::name); plain != skins.end())
            std::rotate(skins.begin(), plain, plain + 1);
        for (const ListedSkin& skin : skins)
            for (const auto& [slot, displays] : skin.displays)
                for (std::size_t index = reading_.displays[slot].size(); index < displays.size(); ++index)
                    reading_.displays[slot].push_back(skins.size() == 1 ? readDisplay(displays[index], skin.name, slot)
                                                                        : reading_.addDisplays(1));
        for (std::size_t index = 0; index < skins.size() && skins.size() > 1; ++index)
            reading_.armature.skins.push_back(readSkin(skins[index]));
    }

private:
    /// Also notes its geometries, which meshes of any skin may share.
    ListedSkin list(const JsonObject& json) {
        ListedSkin skin{readSkinName(json, "name")};
        for (const JsonObject& ofSlot : json.objects("slot")) {
            const std::string name = ofSlot.string("name").value_or("");
            const auto slot = reading_.imageSlots.find(name);
            const Json* displays = ofSlot.find("display");
            if (displays && !displays->is_array())
                ofSlot.refuse("display", "a list");
            if (slot == reading_.imageSlots.end())
                reading_.omissions.add("images for slots that are not there are left out", name);
            for (std::size_t i = 0; slot != reading_.imageSlots.end() && displays && i < displays->size(); ++i) {
                std::optional<JsonObject>& display = skin.displays[slot->second].emplace_back();
                if ((*displays)[i].is_null())
                    continue;
                display.emplace((*displays)[i], name + ".display");
                if (readWord(*display, "type", displayTypes) != "mesh" || display->find("share"))
                    continue;
                const std::string meshName = display->string("name").value_or("");
                reading_.geometries.try_emplace({skin.name, slot->second, meshName}, geometries_.size());
                shareable_.try_emplace({skin.name, meshName}, geometries_.size());
                geometries_.push_back(*display);
            }
        }
        return skin;
    }

    /// A skin that has a slot replaces all of its displays.
    cutout::Skin readSkin(const ListedSkin& listed) {
        cutout::Skin skin{listed.name};
        for (const auto& [slot, displays] : listed.displays) {
            const std::vector<std::uint16_t>& all = reading_.displays[slot];
            checkCount(reading_.switchCells += all.size(), cutout::limits::cells, "skins times images");
            for (std::size_t index = 0; index < all.size(); ++index)
                skin.images[all[index]] =
                    index < displays.size() ? readDisplay(displays[index], skin.name, slot) : cutout::noImage;
        }
        return skin;
    }

    std::uint16_t readDisplay(const std::optional<JsonObject>& display, const std::string& skin, std::size_t slot) {
        if (!display)
            return cutout::noImage;
        const std::string type = readWord(*display, "type", displayTypes);
        const std::string name = display->string("name").value_or("");
        if (type == "image" || type == "mesh")
            return readImage(*display, type == "mesh" ? &skin : nullptr, slot);
        if (type == "armature") {
            const cutout::Slot& holder = reading_.armature.imageSlots[slot];
            const Placement place = readPlacement(*display);
            reading_.addMarker({holder.name, reading_.armature.bones[holder.bone].name, cutout::MarkerKind::Attachment,
                                place.x, place.y, place.angle / radiansPerDegree});
            reading_.omissions.add("nested armatures are not supported, and leave a marker to attach them to", name);
        } else {
            reading_.omissions.add("bounding boxes and paths are not supported, and are left out", name);
        }
        return cutout::noImage;
    }

    std::uint16_t readImage(const JsonObject& display, const std::string* skinOfMesh, std::size_t slot) {
        const std::string path = display.string("path").value_or("");
        const std::string name = path.empty() ? display.string("name").value_or("") : path;
        const auto found = atlas_.regions.find(name);
        if (found == atlas_.regions.end()) {
            reading_.omissions.add(atlas_.pages.empty()
                                       ? "no atlas (NAME_tex.json) is beside it, so its images are not drawn"
                                       : "images that the atlas lacks are not drawn",
                                   name);
            return cutout::noImage;
        }
        const Region& region = found->second;
        cutout::Image image{
            name, slot, 0, narrow(region.x), narrow(region.y), narrow(region.width), narrow(region.height)};
        if (skinOfMesh) {
            image.toBone = meshToPage(region);
            image.mesh = meshOf(display, *skinOfMesh, slot);
        } else {
            image.toBone = multiply2(readPlacement(display).matrix(), regionToDisplay(region, display.object("pivot")));
        }
        return reading_.addImage(std::move(image), atlas_.pages[region.page]);
    }

    std::size_t meshOf(const JsonObject& display, const std::string& skin, std::size_t slot) {
        const std::tuple ownName{skin, slot, display.string("name").value_or("")};
        if (const std::optional<std::string> share = display.string("share")) {
            const auto source = shareable_.find({readSkinName(display, "skin"), *share});
            if (source == shareable_.end())
                display.refuse("share", "the name of a mesh");
            reading_.geometries[ownName] = source->second;
        }
        const std::size_t geometry = reading_.geometries.at(ownName);
        MeshUse use{0, readPlacement(display), readFlag(display, "inheritDeform", true)};
        std::vector<MeshUse>& uses = reading_.meshUses[{geometry, slot}];
        for (const MeshUse& known : uses)
            if (known.placement == use.placement && known.deforms == use.deforms)
                return known.mesh;
        readMesh(geometries_[geometry], slot, use, reading_);
        return uses.emplace_back(std::move(use)).mesh;
    }

    const Atlas& atlas_;
    Reading& reading_;
    std::vector<JsonObject> geometries_;
    /// By skin and name.
    std::map<std::pair<std::string, std::string>, std::size_t> shareable_;
};

} // namespace

void readSkins(const JsonObject& armature, const Atlas& atlas, Reading& reading) {
    SkinReader(atlas, reading).read(armature);
}

} // namespace posepress::dragonbones
