#include "codec/io/cutout/rig_reading.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>
#include <cmath>

namespace posepress::rigs {
namespace {

namespace limits = cutout::limits;
using limits::magnitude;

void wearFullestSkin(cutout::Armature& armature) {
    if (armature.skins.empty())
        return;
    cutout::Skin& plain = armature.skins.front();
    const auto shows = [](const cutout::Skin& skin, std::uint16_t display) {
        const auto found = skin.images.find(display);
        return found != skin.images.end() && found->second != cutout::noImage;
    };
    const auto filledBy = [&](const cutout::Skin& skin) {
        return std::ranges::count_if(armature.imageSlots, [&](const cutout::Slot& slot) {
            return shows(skin, slot.image) && !shows(plain, slot.image);
        });
    };
    plain.isWorn = std::ranges::max_element(armature.skins, {}, filledBy)->isWorn = true;
}

} // namespace

void Omissions::add(const std::string& what, const std::string& name) {
    names_[what].insert(name);
}

std::vector<std::string> Omissions::warnings(const std::string& prefix) const {
    constexpr std::size_t mostNames = 6;
    std::vector<std::string> warnings;
    for (const auto& [what, names] : names_) {
        std::vector<std::string> shown;
        for (auto name = names.begin(); name != names.end() && shown.size() < mostNames; ++name)
            shown.push_back(inQuotes(*name));
        if (names.size() > mostNames)
            shown.push_back(counted(names.size() - mostNames, "other"));
        warnings.push_back(prefix + what + ": " + listed(shown));
    }
    return warnings;
}

double readNumber(const JsonObject& object, const std::string& key, double fallback) {
    const Json* member = object.find(key);
    if (!member)
        return fallback;
    // Editors read a number in quotes too.
    const std::optional<double> value =
        member->is_string() ? parseNumber(member->get<std::string>()) : object.number(key);
    if (!value || !(std::abs(*value) <= magnitude))
        object.refuse(key, "a number no larger than " + shortNumber(magnitude, 7));
    return *value;
}

std::vector<double> readNumbers(const JsonObject& object, const std::string& key) {
    const Json* list = object.find(key);
    if (!list)
        return {};
    const auto isValid = [](const Json& number) {
        return number.is_number() && std::abs(number.get<double>()) <= magnitude;
    };
    if (!list->is_array() || !std::all_of(list->begin(), list->end(), isValid))
        object.refuse(key, "a list of numbers no larger than " + shortNumber(magnitude, 7));
    return list->get<std::vector<double>>();
}

bool readFlag(const JsonObject& object, const std::string& key, bool fallback) {
    const Json* member = object.find(key);
    if (member && (*member == "true" || *member == "false"))
        return *member == "true";
    return member && member->is_number() ? *member != 0 : object.boolean(key).value_or(fallback);
}

std::optional<std::size_t> indexBelow(double number, std::size_t count) {
    if (number >= 0 && number < static_cast<double>(count) && number == std::floor(number))
        return static_cast<std::size_t>(number);
    return std::nullopt;
}

std::vector<std::uint16_t> readTriangles(const JsonObject& mesh, std::size_t vertexCount) {
    checkCount(vertexCount, limits::meshVertices, "vertices in a mesh");
    const std::vector<double> numbers = readNumbers(mesh, "triangles");
    if (numbers.size() % 3 != 0 ||
        !std::ranges::all_of(numbers, [=](double number) { return indexBelow(number, vertexCount).has_value(); }))
        mesh.refuse("triangles", "three of the mesh's vertices for each triangle");
    std::vector<std::uint16_t> indices(numbers.size());
    std::ranges::transform(numbers, indices.begin(), [](double number) { return static_cast<std::uint16_t>(number); });
    return indices;
}

std::vector<float> readOffsets(const JsonObject& key, std::size_t count) {
    const std::vector<double> numbers = readNumbers(key, "vertices");
    const std::optional<std::size_t> first = indexBelow(readNumber(key, "offset"), count + 1);
    std::vector<float> offsets(count);
    if (numbers.empty())
        return offsets;
    if (!first || numbers.size() > count - *first)
        key.refuse("vertices", "no more than the " + std::to_string(count) + " numbers of its mesh, with its 'offset'");
    std::ranges::transform(numbers, &offsets[*first], narrow);
    return offsets;
}

void checkCount(std::size_t count, std::size_t limit, const std::string& what) {
    if (count > limit)
        throw Error("it has more than the limit of " + std::to_string(limit) + " " + what);
}

std::uint16_t Reading::addImage(cutout::Image image, const Page& page) {
    image.page = static_cast<std::size_t>(std::ranges::find(pageFiles, page.file) - pageFiles.begin());
    if (image.page == pageFiles.size()) {
        armature.pages.push_back(page.name);
        pageFiles.push_back(page.file);
        if (page.isPremultiplied)
            armature.premultipliedPages.insert(image.page);
    }
    armature.images.push_back(std::move(image));
    checkCount(armature.images.size(), limits::images, "images");
    return static_cast<std::uint16_t>(armature.images.size() - 1);
}

void Reading::countMesh(const cutout::Mesh& mesh) {
    checkCount(weightCount += mesh.weights.size(), limits::meshElements, "weights in its meshes");
    checkCount(indexCount += mesh.indices.size(), limits::meshElements, "corners of triangles");
}

std::size_t Reading::addMesh(cutout::Mesh mesh) {
    countMesh(mesh);
    armature.meshes.push_back(std::move(mesh));
    checkCount(armature.meshes.size(), limits::images, "meshes");
    return armature.meshes.size() - 1;
}

void Reading::countDeformKeys(std::size_t keyCount, const cutout::Mesh& mesh) {
    checkCount(deformCells += keyCount * mesh.weights.size(), limits::deformCells, "deform keys times weights");
}

std::uint16_t Reading::addDisplays(std::size_t count) {
    checkCount(armature.displayCount += count, limits::images, "images");
    return static_cast<std::uint16_t>(armature.displayCount - count);
}

void Reading::addMarker(const cutout::Marker& marker) {
    if (markerNames.insert(marker.name).second)
        armature.markers.push_back(marker);
}

void Reading::addAnimation(cutout::Animation animation) {
    if (!animationNames.insert(animation.name).second)
        throw Error("two animations are named " + inQuotes(animation.name));
    checkCount(animationNames.size(), limits::animations, "animations");
    armature.animations.push_back(std::move(animation));
}

std::optional<std::vector<std::uint16_t>> Reading::drawOrderOf(std::span<const std::pair<long, long>> moves) {
    if (moves.empty())
        return std::vector<std::uint16_t>();
    const std::size_t slotCount = armature.imageSlots.size();
    checkCount(switchCells += slotCount, limits::cells, "draw order keys times slots");
    constexpr std::uint16_t unfilled = 0xFFFF;
    std::vector<std::uint16_t> order(slotCount, unfilled);
    std::vector<bool> isMoved(slotCount);
    for (const auto& [from, to] : moves) {
        const auto slot = static_cast<std::size_t>(from), place = static_cast<std::size_t>(to);
        if (slot >= slotCount || place >= slotCount || isMoved[slot] || order[place] != unfilled)
            return std::nullopt;
        isMoved[slot] = true;
        order[place] = static_cast<std::uint16_t>(slot);
    }
    std::uint16_t next = 0;
    for (std::uint16_t& slot : order) {
        while (slot == unfilled && isMoved[next])
            ++next;
        if (slot == unfilled)
            slot = next++;
    }
    return order;
}

ImportedArmature importArmature(const std::filesystem::path& file, const std::string& name, std::size_t animationCount,
                                const std::function<Reading()>& read) {
    ImportedArmature imported{.armature = {name}, .animationCount = animationCount};
    const std::string prefix = file.string() + ": armature " + inQuotes(name) + ": ";
    try {
        Reading reading = read();
        wearFullestSkin(reading.armature);
        imported.armature = std::move(reading.armature);
        imported.warnings = reading.omissions.warnings(prefix);
        imported.pageFiles = std::move(reading.pageFiles);
    } catch (const Error& error) {
        imported.failure = prefix + error.what();
    }
    return imported;
}

} // namespace posepress::rigs
