#include "tests/codec/io/fbx_file.h"

#include <bit>

namespace posepress::testing {
namespace {

using std::to_string;

std::string ticks(int frame) {
    return to_string(frame * std::int64_t{46'186'158'000} / 30);
}

std::string block(const std::string& properties) {
    return "Properties70: {\n" + properties + "}\n";
}

std::string bitsOf(float value) {
    return to_string(std::bit_cast<std::int32_t>(value));
}

} // namespace

std::string fbxProperty(const std::string& name, const std::string& values) {
    const bool isVector = values.find(',') != std::string::npos;
    return "P: \"" + name + (isVector ? R"(", "Vector3D", "", "", )" : R"(", "double", "", "", )") + values + "\n";
}

int FbxFile::addObject(const std::string& type, const std::string& name, const std::string& subtype,
                       const std::string& body) {
    objects_ += type + ": " + to_string(++lastId_) + ", \"" + name + "\", \"" + subtype + "\" {\n" + body + "}\n";
    return lastId_;
}

void FbxFile::connect(int source, int destination, const std::string& destinationProperty) {
    const std::string ends = to_string(source) + "," + to_string(destination);
    connections_ += destinationProperty.empty() ? "C: \"OO\"," + ends + "\n"
                                                : "C: \"OP\"," + ends + ", \"" + destinationProperty + "\"\n";
}

int FbxFile::addJoint(const std::string& name, int parent, const std::string& properties) {
    const int joint = addObject("Model", "Model::" + name, "LimbNode", block(properties));
    connect(joint, parent);
    return joint;
}

void FbxFile::addLayer() {
    layer_ = addObject("AnimationLayer", "AnimLayer::", "", "");
    connect(layer_, takeId);
}

void FbxFile::animate(int object, const std::string& name, const std::string& component, const std::vector<Key>& keys) {
    const auto array = [&](const std::string& arrayName, std::size_t width, const auto& numbersOf) {
        std::string numbers;
        for (const Key& key : keys)
            numbers += (numbers.empty() ? "" : ",") + numbersOf(key);
        return arrayName + ": *" + to_string(keys.size() * width) + " {\na: " + numbers + "\n}\n";
    };
    const std::string body = array("KeyTime", 1, [](const Key& key) { return ticks(key.frame); }) +
                             array("KeyValueFloat", 1, [](const Key& key) { return to_string(key.value); }) +
                             array("KeyAttrFlags", 1, [](const Key& key) { return to_string(key.kind); }) +
                             array("KeyAttrDataFloat", 4,
                                   [](const Key& key) {
                                       return bitsOf(key.slopeOut) + "," + bitsOf(key.slopeIntoNext) + "," +
                                              to_string(key.weight * 0x10001) + ",0";
                                   }) +
                             array("KeyAttrRefCount", 1, [](const Key&) { return to_string(1); });

    if (layer_ == 0)
        addLayer();
    const int node = addObject("AnimationCurveNode", "AnimCurveNode::", "", "");
    connect(node, layer_);
    connect(node, object, name);
    connect(addObject("AnimationCurve", "AnimCurve::", "", body), node, "d|" + component);
}

std::string FbxFile::text(int firstFrame, int lastFrame, const std::string& settings) const {
    const std::string take =
        "AnimationStack: " + to_string(takeId) + ", \"AnimStack::take\", \"\" {\n" +
        block(fbxProperty("LocalStart", ticks(firstFrame)) + fbxProperty("LocalStop", ticks(lastFrame))) + "}\n";
    return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\n" +
           block(settings + fbxProperty("TimeMode", "6") + fbxProperty("UnitScaleFactor", "100")) + "}\nObjects: {\n" +
           take + objects_ + "}\nConnections: {\n" + connections_ + "}";
}

} // namespace posepress::testing
