#pragma once

#include "app/document/common/document.h"
#include "app/document/common/file_watch.h"
#include "app/document/common/job.h"
#include "app/document/clips/file_stamps.h"

namespace posepress {

/// A document whose sources are compressed as a whole, in the background, after every change to the project or to its
/// files. This is the part that does not depend on the kind of asset; AssetDocument has the rest.
class BuiltDocument : public Document {
    Q_OBJECT

public:
    /// Makes what was read the open project.
    using Adopt = std::function<void()>;

    /// Reads sources, or one settings file, in openJob(). If that fails, what is open stays open.
    virtual void read(const QString& description, std::vector<std::filesystem::path> paths,
                      std::function<void(const Adopt&)> ready) = 0;
    /// Starts buildJob(), unless the result is current.
    virtual void build() = 0;
    /// Writes the project as it is now, in exportJob(). It need not wait for the result.
    virtual void exportTo(const QString& description, const std::filesystem::path& output) = 0;
    /// False while building, and after a build has failed or been cancelled.
    [[nodiscard]] virtual bool isResultCurrent() const = 0;
    [[nodiscard]] bool isBusy() const {
        return openJob_.isRunning() || buildJob_.isRunning() || exportJob_.isRunning();
    }

    [[nodiscard]] Job& openJob() { return openJob_; }
    [[nodiscard]] Job& buildJob() { return buildJob_; }
    [[nodiscard]] Job& exportJob() { return exportJob_; }

signals:
    /// The sources have been read, for the first time or again. The result may still be that of the sources before.
    void sourceChanged();
    void resultChanged();
    void exported(const std::filesystem::path& output);

protected:
    explicit BuiltDocument(QObject* parent);

    /// The files that the sources were read from, or that a reading failed on.
    void watch(FileStamps stamps);
    [[nodiscard]] std::vector<std::filesystem::path> filesRead() const override;
    /// A watched file has changed.
    virtual void reload() = 0;

private:
    FileStamps stamps_;
    FileWatch watch_;
    Job openJob_;
    Job buildJob_;
    Job exportJob_;
};

} // namespace posepress
