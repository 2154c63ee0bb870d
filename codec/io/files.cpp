#include "codec/io/files.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <QSaveFile>

#include <fstream>

namespace posepress {

namespace fs = std::filesystem;

std::string lowerCaseExtension(const fs::path& file) {
    return lowerCase(file.extension().string());
}

std::filesystem::path settingsPathFor(const std::filesystem::path& packFile) {
    return std::filesystem::path(packFile).replace_extension(".posepress.json");
}

Bytes readFile(const fs::path& file) {
    std::error_code problem;
    const fs::file_status status = fs::status(file, problem);
    if (status.type() == fs::file_type::not_found)
        throw Error("no such file");
    if (problem)
        throw Error("cannot be read: " + problem.message());
    if (!fs::is_regular_file(status))
        throw Error(fs::is_directory(status) ? "is a folder, not a file" : "is not a regular file");

    const std::uintmax_t size = fs::file_size(file, problem);
    if (size == 0)
        throw Error("the file is empty");
    if (size > maxFileBytes)
        throw Error("the file is larger than the limit of " + std::to_string(maxFileBytes >> 30) + " GiB");

    Bytes bytes(size);
    std::ifstream input(file, std::ios::binary);
    if (!input.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size)))
        throw Error("cannot be read: " + std::generic_category().message(errno));
    return bytes;
}

bool isSameFile(const fs::path& a, const fs::path& b) {
    std::error_code problem;
    if (fs::equivalent(a, b, problem))
        return true;
    const auto resolved = [&](const fs::path& path) {
        return fs::weakly_canonical(fs::absolute(path, problem), problem);
    };
    const fs::path first = resolved(a);
    return !first.empty() && first == resolved(b);
}

void refuseToOverwrite(const fs::path& input, const fs::path& output) {
    if (isSameFile(input, output))
        throw Error(output.string() + ": is an input, and will not be overwritten");
}

StagedFile::StagedFile(fs::path file, std::span<const std::uint8_t> bytes)
    : file_(std::move(file)), staged_(std::make_unique<QSaveFile>(QString::fromStdString(file_.string()))) {
    // Qt would write to another name.
    if (toUtf8(file_.string()) != file_.string())
        fail("its path is not UTF-8");
    std::error_code problem;
    if (file_.has_parent_path() && !fs::is_directory(file_.parent_path(), problem))
        fail("there is no folder " + file_.parent_path().string());
    if (const fs::file_status status = fs::status(file_, problem); fs::exists(status) && !fs::is_regular_file(status))
        fail(fs::is_directory(status) ? "it is a folder" : "it is not a regular file");

    const auto size = static_cast<qint64>(bytes.size());
    // Flushing here makes a full disk show before any file is replaced.
    if (!staged_->open(QIODevice::WriteOnly) ||
        staged_->write(reinterpret_cast<const char*>(bytes.data()), size) != size || !staged_->flush())
        fail(staged_->errorString().toStdString());
}

StagedFile::~StagedFile() = default;

void StagedFile::commit() {
    if (!staged_->commit())
        fail(staged_->errorString().toStdString());
}

void StagedFile::fail(const std::string& cause) const {
    throw Error(file_.string() + ": cannot be written: " + cause);
}

void writeFile(const fs::path& file, std::span<const std::uint8_t> bytes) {
    StagedFile(file, bytes).commit();
}

} // namespace posepress
