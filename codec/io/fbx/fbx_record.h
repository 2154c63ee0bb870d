#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace posepress {

/// One entry in the tree that an FBX file is made of, in either of its forms.
struct FbxRecord {
    using Value = std::variant<std::int64_t, double, std::string>;

    std::string name;
    std::vector<Value> values;
    /// The record's array of numbers. Only some are unpacked, since most geometry is left to Assimp.
    std::vector<double> array;
    std::vector<FbxRecord> children;

    /// The first child of that name, or an empty record.
    [[nodiscard]] const FbxRecord& child(std::string_view childName) const;

    /// These throw Error if there is no such value.
    [[nodiscard]] std::int64_t integer(std::size_t index) const;
    [[nodiscard]] double number(std::size_t index) const;
    [[nodiscard]] const std::string& text(std::size_t index) const;
};

enum class FbxForm : std::uint8_t { Binary, Text };

struct FbxTree {
    FbxForm form = FbxForm::Binary;
    /// 7400 for FBX 7.4.
    std::int64_t version = 0;
    FbxRecord root;
};

inline constexpr int maxFbxDepth = 64;

[[nodiscard]] inline bool isFbxKeyArray(std::string_view recordName) {
    return recordName.starts_with("Key");
}

/// Keys, and what skins and blend shapes are made of.
[[nodiscard]] inline bool isFbxArrayUnpacked(std::string_view recordName) {
    return isFbxKeyArray(recordName) || recordName == "Transform" || recordName == "BlendWeights" ||
           recordName == "Indexes" || recordName == "Vertices" || recordName == "PolygonVertexIndex";
}

[[nodiscard]] bool isBinaryFbx(std::string_view contents);

/// Both throw Error with the cause.
[[nodiscard]] FbxTree parseBinaryFbx(std::string_view contents);
[[nodiscard]] FbxTree parseTextFbx(std::string_view contents);

} // namespace posepress
