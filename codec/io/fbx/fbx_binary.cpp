#include "codec/clip/input_limits.h"
#include "codec/core/error.h"
#include "codec/io/fbx/fbx_record.h"
#include "codec/io/text.h"

#include <zlib.h>

#include <cstring>
#include <optional>

namespace posepress {
namespace {

constexpr std::string_view magic = "Kaydara FBX Binary";

[[noreturn]] void refuseDamage(const std::string& what) {
    throw Error("the file is damaged: " + what);
}

class BinaryParser {
public:
    explicit BinaryParser(std::string_view contents)
        : contents_(contents), numbersLeft_(fbxNumbersInAnyFile + fbxNumbersPerByte * contents.size()) {}

    FbxTree parse() && {
        constexpr std::size_t bytesBeforeByteOrder = 22;
        take(bytesBeforeByteOrder);
        const auto byteOrder = read<std::uint8_t>();
        if (byteOrder == 1)
            throw Error("this is big-endian FBX, which is not supported; export it again");
        if (byteOrder != 0)
            refuseDamage("it seems to have been saved or copied as text; export it again");
        tree_.version = read<std::uint32_t>();
        while (std::optional<FbxRecord> record = readRecord(0))
            tree_.root.children.push_back(std::move(*record));
        return std::move(tree_);
    }

private:
    std::string_view take(std::size_t size) {
        if (size > contents_.size() - position_)
            throw Error("the file is cut short");
        position_ += size;
        return contents_.substr(position_ - size, size);
    }

    template <typename Number>
    Number read() {
        Number value{};
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        return value;
    }

    std::uint64_t readSize() { return tree_.version >= 7500 ? read<std::uint64_t>() : read<std::uint32_t>(); }

    /// Gives nothing for the blank record that ends a list.
    std::optional<FbxRecord> readRecord(int depth) {
        const std::uint64_t end = readSize();
        const std::uint64_t valueCount = readSize();
        readSize(); // The bytes that the values take.
        FbxRecord record;
        record.name = take(read<std::uint8_t>());
        if (end == 0)
            return std::nullopt;
        if (depth > maxFbxDepth)
            refuseDamage("its records are nested too deeply");

        for (std::uint64_t i = 0; i < valueCount; ++i)
            readValue(record);
        while (position_ < end)
            if (std::optional<FbxRecord> child = readRecord(depth + 1))
                record.children.push_back(std::move(*child));
        if (position_ != end)
            refuseDamage("the record " + inQuotes(record.name) + " has the wrong length");
        return record;
    }

    void readValue(FbxRecord& record) {
        const auto addInteger = [&](std::int64_t value) { record.values.emplace_back(value); };
        const auto addReal = [&](double value) { record.values.emplace_back(value); };
        switch (read<char>()) {
        case 'B':
        case 'C':
        case 'Z':
            return addInteger(read<std::uint8_t>());
        case 'Y':
            return addInteger(read<std::int16_t>());
        case 'I':
            return addInteger(read<std::int32_t>());
        case 'L':
            return addInteger(read<std::int64_t>());
        case 'F':
            return addReal(read<float>());
        case 'D':
            return addReal(read<double>());
        case 'S':
        case 'R': // Raw data, such as an embedded texture.
            record.values.emplace_back(std::string(take(read<std::uint32_t>())));
            return;
        case 'b':
        case 'c':
            return readArray<std::uint8_t>(record);
        case 'i':
            return readArray<std::int32_t>(record);
        case 'l':
            return readArray<std::int64_t>(record);
        case 'f':
            return readArray<float>(record);
        case 'd':
            return readArray<double>(record);
        default:
            refuseDamage("the record " + inQuotes(record.name) + " has a value of an unknown type");
        }
    }

    template <typename Number>
    void readArray(FbxRecord& record) {
        constexpr std::size_t maxDeflateRatio = 1032;
        const std::size_t count = read<std::uint32_t>();
        const bool isDeflated = read<std::uint32_t>() != 0;
        const std::string_view stored = take(read<std::uint32_t>());
        if (!isFbxArrayUnpacked(record.name) || count == 0)
            return;

        const std::size_t size = count * sizeof(Number);
        if (count > limits::keys || (isDeflated ? size > stored.size() * maxDeflateRatio : size != stored.size()))
            refuseDamage("the array " + inQuotes(record.name) + " has the wrong length");
        if (count > numbersLeft_)
            throw Error("the file claims far more keys than it holds; the limit is " +
                        std::to_string(fbxNumbersPerByte) + " numbers for each of its bytes");
        numbersLeft_ -= count;
        std::vector<Number> numbers(count);
        uLongf inflatedSize = size;
        if (!isDeflated)
            std::memcpy(numbers.data(), stored.data(), size);
        else if (uncompress(reinterpret_cast<Bytef*>(numbers.data()), &inflatedSize,
                            reinterpret_cast<const Bytef*>(stored.data()), stored.size()) != Z_OK ||
                 inflatedSize != size)
            refuseDamage("the array " + inQuotes(record.name) + " cannot be unpacked");
        record.array.assign(numbers.begin(), numbers.end());
    }

    std::string_view contents_;
    std::size_t numbersLeft_;
    std::size_t position_ = 0;
    FbxTree tree_;
};

} // namespace

bool isBinaryFbx(std::string_view contents) {
    return contents.starts_with(magic) || magic.starts_with(contents);
}

FbxTree parseBinaryFbx(std::string_view contents) {
    return BinaryParser(contents).parse();
}

} // namespace posepress
