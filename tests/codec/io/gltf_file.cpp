#include "tests/codec/io/gltf_file.h"

#include <map>

namespace posepress::testing {
namespace {

using std::to_string;

int add(std::vector<std::string>& objects, const std::string& members) {
    objects.push_back("{" + members + "}");
    return static_cast<int>(objects.size() - 1);
}

std::string list(const std::vector<std::string>& objects) {
    std::string text;
    for (const std::string& object : objects)
        text += (text.empty() ? "" : ",") + object;
    return "[" + text + "]";
}

} // namespace

int GltfFile::addBytes(QByteArrayView bytes, const std::string& members) {
    const std::string place =
        R"("buffer":0,"byteOffset":)" + to_string(buffer_.size()) + R"(,"byteLength":)" + to_string(bytes.size());
    buffer_.append(bytes).append((4 - bytes.size() % 4) % 4, '\0');
    return add(views_, members.empty() ? place : place + "," + members);
}

int GltfFile::addAccessor(const std::string& members) {
    return add(accessors_, members);
}

int GltfFile::addFloats(const std::vector<float>& values, std::size_t width) {
    const std::map<std::size_t, std::string> types{{1, "SCALAR"}, {2, "VEC2"}, {3, "VEC3"}, {4, "VEC4"}, {16, "MAT4"}};
    return addAccessor(R"("componentType":5126,"bufferView":)" + to_string(addView(values)) + R"(,"type":")" +
                       types.at(width) + R"(","count":)" + to_string(values.size() / width));
}

void GltfFile::addChannel(int node, const std::string& path, const std::vector<float>& times, int values,
                          const std::string& interpolation) {
    const int sampler = add(samplers_, R"("input":)" + to_string(addFloats(times, 1)) + R"(,"output":)" +
                                           to_string(values) + R"(,"interpolation":")" + interpolation + "\"");
    add(channels_, R"("sampler":)" + to_string(sampler) + R"(,"target":{"node":)" + to_string(node) + R"(,"path":")" +
                       path + "\"}");
}

std::string GltfFile::text(const std::string& bufferUri) const {
    const std::string uri =
        bufferUri.empty() ? "data:application/octet-stream;base64," + buffer_.toBase64().toStdString() : bufferUri;
    return R"({"asset":{"version":"2.0"},)" + members_ + R"(,"buffers":[{"byteLength":)" + to_string(buffer_.size()) +
           R"(,"uri":")" + uri + R"("}],"bufferViews":)" + list(views_) + R"(,"accessors":)" + list(accessors_) +
           R"(,"animations":[{"name":"clip","samplers":)" + list(samplers_) + R"(,"channels":)" + list(channels_) +
           "}]}";
}

} // namespace posepress::testing
