#pragma once

#include "app/document/common/document.h"
#include "codec/pipeline/packs/clip_pair.h"

namespace posepress {

/// A pack that is looked at, with what it is compared with and the character that it wears. It follows its files as
/// they change, and has nothing to save.
class PackDocument : public Document {
    Q_OBJECT

public:
    explicit PackDocument(QObject* parent = nullptr);

    /// Its first side is always a pack.
    [[nodiscard]] const DiffProject& project() const { return reading_.project; }
    /// Null until something is open.
    [[nodiscard]] const std::shared_ptr<const PackDiff>& diff() const { return reading_.diff; }
    /// Empty until every clip has been measured, and for a pack by itself.
    [[nodiscard]] const DiffErrors& errors() const { return errors_; }

    /// These read the files again, in openJob(). If that fails, all stays as it was.
    void compareWith(Paths other);
    void setCharacter(std::optional<Path> file);
    /// For two packs.
    void swapSides();

    void read(const QString& description, Paths paths, std::function<void(const Adopt&)> ready) override;
    void build() override;
    void exportTo(const Destination& /*destination*/) override {}
    [[nodiscard]] bool isSourceCurrent() const override { return isOpen() && changedFile_.empty(); }
    [[nodiscard]] bool isResultCurrent() const override;
    [[nodiscard]] bool isOpen() const override { return diff() != nullptr; }
    [[nodiscard]] Paths sourcePaths() const override { return project().a; }
    [[nodiscard]] bool hasSettings() const override { return false; }
    [[nodiscard]] SettingsWriter settingsWriter() const override { return nullptr; }

protected:
    void reload(const Path& changedFile) override;

private:
    struct Reading {
        DiffProject project;
        std::shared_ptr<const PackDiff> diff;
        FileStamps inputs;
    };

    [[nodiscard]] static Reading readFiles(DiffProject project, const Work& work);
    void change(const QString& description, const std::function<void(DiffProject&)>& edit);
    void take(Reading reading);
    void announceReading();

    Reading reading_;
    DiffErrors errors_;
    /// Empty unless the files are to be read again.
    Path changedFile_;
};

} // namespace posepress
