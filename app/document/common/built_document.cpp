#include "app/document/common/built_document.h"

namespace posepress {

BuiltDocument::BuiltDocument(QObject* parent) : Document(parent) {
    connect(&watch_, &FileWatch::mayHaveChanged, this, [this] {
        if (FileStamps now = restamped(stamps_); now != stamps_) {
            watch(std::move(now));
            reload();
        }
    });
}

void BuiltDocument::watch(FileStamps stamps) {
    stamps_ = std::move(stamps);
    watch_.setFiles(filesRead());
}

std::vector<std::filesystem::path> BuiltDocument::filesRead() const {
    return pathsOf(stamps_);
}

} // namespace posepress
