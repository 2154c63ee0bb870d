#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace posepress::testing {

/// One line of "Properties70".
[[nodiscard]] std::string fbxProperty(const std::string& name, const std::string& values);

/// Puts FBX 7.4 files together as text, with one take at 30 fps and a unit of one metre unless told otherwise.
class FbxFile {
public:
    /// Values of KeyAttrFlags.
    enum KeyKind : std::uint32_t {
        Constant = 0x2,
        Linear = 0x4,
        UserTangents = 0x408,
        WeightedTangents = 0x3000408,
        Automatic = 0x108,
        AutomaticWithoutOvershoot = 0x6108,
        TensionContinuityBias = 0x208,
    };

    struct Key {
        int frame;
        float value;
        KeyKind kind = Linear;
        float slopeOut = 0;
        float slopeIntoNext = 0;
        /// Both weights, in ten-thousandths.
        std::uint32_t weight = 0;
    };

    /// Returns the object's ID. `name` is as in the file: "Model::Hips".
    int addObject(const std::string& type, const std::string& name, const std::string& subtype,
                  const std::string& body);
    void connect(int source, int destination, const std::string& destinationProperty = "");

    /// Parent 0 is the scene.
    int addJoint(const std::string& name, int parent, const std::string& properties = "");
    /// Curves go into the layer that was added last.
    void addLayer();
    void animate(int object, const std::string& name, const std::string& component, const std::vector<Key>& keys);

    [[nodiscard]] std::string text(int firstFrame, int lastFrame, const std::string& settings = "") const;

private:
    static constexpr int takeId = 1;

    int lastId_ = takeId;
    int layer_ = 0;
    std::string objects_;
    std::string connections_;
};

} // namespace posepress::testing
