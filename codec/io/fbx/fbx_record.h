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
    /// The record's array of numbers. Only those that are used are unpacked.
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
/// How many numbers a file may unpack to. Key times pack far worse than this, and every curve has them.
inline constexpr std::size_t fbxNumbersPerByte = 64;
inline constexpr std::size_t fbxNumbersInAnyFile = std::size_t{1} << 22;

[[nodiscard]] inline bool isFbxKeyArray(std::string_view recordName) {
    return recordName.starts_with("Key");
}

/// Keys, and what meshes, skins and blend shapes are made of.
[[nodiscard]] inline bool isFbxArrayUnpacked(std::string_view recordName) {
    return isFbxKeyArray(recordName) || recordName == "Transform" || recordName == "BlendWeights" ||
           recordName == "Indexes" || recordName == "Vertices" || recordName == "PolygonVertexIndex" ||
           recordName == "Weights" || recordName == "FullWeights" || recordName == "Normals" ||
           recordName == "NormalsIndex" || recordName == "UV" || recordName == "UVIndex" || recordName == "Materials";
}

[[nodiscard]] bool isBinaryFbx(std::string_view contents);

/// Both throw Error with the cause.
[[nodiscard]] FbxTree parseBinaryFbx(std::string_view contents);
[[nodiscard]] FbxTree parseTextFbx(std::string_view contents);

} // namespace posepress
