#pragma once

#include "codec/io/fbx/fbx_record.h"

#include <array>
#include <map>

namespace posepress {

/// The "Properties70" of an object, with the file's defaults for its type behind them.
class FbxProperties {
public:
    FbxProperties() = default;
    FbxProperties(const FbxRecord& owner, const FbxRecord* defaults) : owners_{&owner, defaults} {}

    [[nodiscard]] double number(std::string_view name, double fallback) const;
    [[nodiscard]] std::array<double, 3> vector(std::string_view name, double fallback) const;

private:
    [[nodiscard]] const FbxRecord* find(std::string_view name) const;

    std::array<const FbxRecord*, 2> owners_{};
};

struct FbxObject {
    /// Another object that is connected to this one, or to one of its properties.
    struct Input {
        const FbxObject* object;
        std::string_view property;
    };

    const FbxRecord* record = nullptr;
    /// "Model", "AnimationCurve" and so on.
    std::string_view type;
    /// "LimbNode", "Mesh" and so on.
    std::string_view subtype;
    std::string name;
    FbxProperties properties;
    /// In the file's order.
    std::vector<Input> inputs;

    [[nodiscard]] std::vector<const FbxObject*> inputsOfType(std::string_view inputType) const;
};

/// The objects of an FBX 7 file, and the connections between them.
class FbxDocument {
public:
    /// Throws Error with the cause.
    explicit FbxDocument(std::string_view contents);
    FbxDocument(const FbxDocument&) = delete;
    FbxDocument& operator=(const FbxDocument&) = delete;

    [[nodiscard]] FbxForm form() const { return tree_.form; }
    [[nodiscard]] std::int64_t version() const { return tree_.version; }
    [[nodiscard]] double ticksPerSecond() const;
    [[nodiscard]] FbxProperties settings() const { return {tree_.root.child("GlobalSettings"), nullptr}; }

    /// What the top-level models are connected to.
    [[nodiscard]] const FbxObject& root() const { return objects_.at(0); }
    /// In the file's order.
    [[nodiscard]] std::vector<const FbxObject*> objectsOfType(std::string_view type) const;

private:
    void readObjects();
    void readConnections();

    FbxTree tree_;
    std::map<std::int64_t, FbxObject> objects_;
};

} // namespace posepress
