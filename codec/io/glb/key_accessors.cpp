#include "codec/io/glb/key_accessors.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <charconv>

namespace posepress {

KeyAccessors::View& KeyAccessors::viewOf(ViewKind kind) {
    constexpr std::size_t widestMeshoptBytes = 256;
    if (packing_ == GltfPacking::Plain || kind.keyBytes > widestMeshoptBytes)
        kind.keyBytes = 4;
    const auto [entry, isNew] = views_.try_emplace(kind);
    if (isNew)
        entry->second.place = file_.addView({});
    return entry->second;
}

/// What differs from one accessor to the next comes last, which gzip rewards.
std::size_t KeyAccessors::addAccessor(const View& view, const Json& accessor, std::size_t offset) {
    Json placed{{"bufferView", view.place}};
    placed.update(accessor);
    if (offset > 0)
        placed["byteOffset"] = offset;
    return file_.add("accessors", std::move(placed));
}

std::size_t KeyAccessors::times(const std::vector<float>& seconds) {
    const auto next = times_.lower_bound(seconds);
    if (next != times_.end() && next->first == seconds)
        return next->second.accessor;
    View& view = viewOf({true, KeyNumbers::Floats, sizeof(float)});
    const bool isShared = next != times_.end() && next->first.size() > seconds.size() &&
                          std::equal(seconds.begin(), seconds.end(), next->first.begin());
    const std::size_t offset = isShared ? next->second.offset : view.bytes.size();
    if (!isShared)
        std::ranges::copy(storeNumbers(seconds, {}), std::back_inserter(view.bytes));
    // As few digits as give the same float.
    const auto bound = [](float value) {
        std::array<char, 32> digits{};
        return Json::array({Json::parse(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr)});
    };
    const Json accessor{{"componentType", GltfComponent::Float},
                        {"type", "SCALAR"},
                        {"min", bound(seconds.front())},
                        {"max", bound(seconds.back())},
                        {"count", seconds.size()}};
    return times_.try_emplace(seconds, Times{addAccessor(view, accessor, offset), offset}).first->second.accessor;
}

std::size_t KeyAccessors::values(const StoredKeys& keys, const std::string& type) {
    const auto [entry, isNew] = values_.try_emplace({type, keys.numbers, keys.bytes});
    if (!isNew)
        return entry->second;
    const std::size_t valuesPerKey = keys.interpolation == Interpolation::Cubic ? 3 : 1;
    View& view = viewOf({false, keys.numbers, keys.bytes.size() / keys.timesSeconds.size() / valuesPerKey});
    const std::size_t numberBytes = bytesPerNumber(keys.numbers);
    const std::size_t width = type.starts_with("VEC") ? static_cast<std::size_t>(type.back() - '0') : 1;
    Json accessor{{"componentType", numberBytes == sizeof(float) ? GltfComponent::Float : GltfComponent::Short}};
    if (numberBytes != sizeof(float))
        accessor["normalized"] = true;
    accessor.update({{"type", type}, {"count", keys.bytes.size() / numberBytes / width}});
    entry->second = addAccessor(view, accessor, view.bytes.size());
    std::ranges::copy(keys.bytes, std::back_inserter(view.bytes));
    return entry->second;
}

void KeyAccessors::finish() {
    // The extension has no later version.
    [[maybe_unused]] static const bool isVersionSet = (meshopt_encodeVertexVersion(0), true);
    for (auto& [kind, view] : views_) {
        if (packing_ == GltfPacking::Meshopt) {
            const std::size_t count = view.bytes.size() / kind.keyBytes;
            Json packed{{"mode", "ATTRIBUTES"}, {"byteStride", kind.keyBytes}, {"count", count}};
            if (kind.numbers != KeyNumbers::Floats)
                packed["filter"] = kind.numbers == KeyNumbers::QuaternionFilter ? "QUATERNION" : "EXPONENTIAL";
            file_.json["bufferViews"][view.place] = {{"byteLength", view.bytes.size()},
                                                     {"extensions", {{"EXT_meshopt_compression", packed}}}};
            Bytes bytes(meshopt_encodeVertexBufferBound(count, kind.keyBytes));
            bytes.resize(
                meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), view.bytes.data(), count, kind.keyBytes));
            view.bytes = std::move(bytes);
        }
        file_.views[view.place] = std::make_shared<const Bytes>(std::move(view.bytes));
    }
}

} // namespace posepress
