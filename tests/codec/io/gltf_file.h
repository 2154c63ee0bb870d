#pragma once

#include <QByteArray>

#include <string>
#include <vector>

namespace posepress::testing {

/// Puts glTF files together as text, with no help from the code under test.
class GltfFile {
public:
    /// `members` is JSON without its braces: the nodes, and any skins and meshes.
    explicit GltfFile(std::string members) : members_(std::move(members)) {}

    /// Each returns the index of what it adds. `members` is JSON without its braces.
    template <typename Number>
    int addView(const std::vector<Number>& numbers, const std::string& members = "") {
        return addBytes({reinterpret_cast<const char*>(numbers.data()), qsizetype(numbers.size() * sizeof(Number))},
                        members);
    }
    int addAccessor(const std::string& members);
    int addFloats(const std::vector<float>& values, std::size_t width);

    /// Adds to the only animation, "clip".
    void addChannel(int node, const std::string& path, const std::vector<float>& times, int values,
                    const std::string& interpolation = "LINEAR");

    /// With the buffer embedded, unless it is given a URI.
    [[nodiscard]] std::string text(const std::string& bufferUri = "") const;
    [[nodiscard]] std::string buffer() const { return buffer_.toStdString(); }

private:
    int addBytes(QByteArrayView bytes, const std::string& members);

    std::string members_;
    QByteArray buffer_;
    std::vector<std::string> views_, accessors_, samplers_, channels_;
};

} // namespace posepress::testing
