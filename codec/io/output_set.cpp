#include "codec/io/output_set.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <QUuid>

#include <algorithm>
#include <csignal>
#include <list>
#include <map>

namespace posepress {
namespace {

namespace fs = std::filesystem;

/// QSaveFile's names cannot be told from a user's own "hero.ppk.backup", and so could never be swept.
constexpr std::string_view stagedPrefix = ".posepress-staged-";

class Descriptor {
public:
    Descriptor(const fs::path& path, int flags) : value_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(value_); }

    [[nodiscard]] int get() const { return value_; }

private:
    int value_;
};

/// Every writer shares a lock on its folder. Whoever can have it alone knows that all staged files there are dead.
void sweepAndLock(const fs::path& folder, const Descriptor& lock) {
    if (flock(lock.get(), LOCK_EX | LOCK_NB) == 0) {
        std::error_code problem;
        for (fs::directory_iterator entry(folder, problem), end; !problem && entry != end; entry.increment(problem)) {
            if (entry->path().filename().native().starts_with(stagedPrefix))
                unlink(entry->path().c_str());
        }
    }
    // A folder that some other program has locked for good must not stop the export.
    for (int tries = 0; tries < 100 && flock(lock.get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK; ++tries)
        usleep(10'000);
}

/// New contents for a file, beside it or beside what it links to.
class StagedFile {
public:
    explicit StagedFile(fs::path file) : file_(std::move(file)) {
        std::error_code problem;
        target_ = fs::absolute(file_, problem);
        for (int links = 0; links < 40 && fs::is_symlink(target_, problem); ++links)
            target_ = folder() / fs::read_symlink(target_, problem);
        staged_ = folder() / (std::string(stagedPrefix) + QUuid::createUuid().toString(QUuid::Id128).toStdString());
    }
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile() { unlink(staged_.c_str()); }

    [[nodiscard]] fs::path folder() const { return target_.parent_path(); }

    void stage(std::span<const std::uint8_t> bytes) const {
        std::error_code problem;
        const fs::file_status old = fs::status(target_, problem);
        if (!isFolder(folder()))
            fail("there is no folder " + (file_.has_parent_path() ? file_.parent_path() : folder()).string());
        if (fs::exists(old) && !fs::is_regular_file(old))
            fail(fs::is_directory(old) ? "it is a folder" : "it is not a regular file");
        require(fs::exists(old) ? access(target_.c_str(), W_OK) == 0 : old.type() == fs::file_type::not_found);

        const Descriptor output(staged_, O_WRONLY | O_CREAT | O_EXCL);
        require(output.get() >= 0);
        if (fs::exists(old))
            fs::permissions(staged_, old.permissions(), problem);
        while (!bytes.empty()) {
            const ssize_t written = write(output.get(), bytes.data(), bytes.size());
            require(written >= 0);
            bytes = bytes.subspan(static_cast<std::size_t>(written));
        }
        require(fsync(output.get()) == 0 || errno == EINVAL);
    }

    void commit() const { require(rename(staged_.c_str(), target_.c_str()) == 0); }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw Error(file_.string() + ": cannot be written: " + cause);
    }
    void require(bool hasWorked) const {
        if (!hasWorked)
            fail(std::generic_category().message(errno));
    }

    fs::path file_;
    fs::path target_;
    fs::path staged_;
};

/// Ctrl+C, or a build system's request to stop, waits until this is gone.
class HeldSignals {
public:
    HeldSignals() {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, &before_);
    }
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

bool isInput(const fs::path& file, std::span<const fs::path> inputs) {
    return isFile(file) && std::ranges::any_of(inputs, [&](const fs::path& input) {
               std::error_code ignored;
               return fs::equivalent(input, file, ignored);
           });
}

} // namespace

void checkOutputs(std::span<const fs::path> outputs, std::span<const fs::path> inputs) {
    for (auto output = outputs.begin(); output != outputs.end(); ++output) {
        if (isInput(*output, inputs))
            throw Error(output->string() + ": is an input, and will not be overwritten");
        if (std::any_of(outputs.begin(), output, [&](const fs::path& other) { return isSameFile(other, *output); }))
            throw Error(output->string() + ": is named for two outputs, and cannot hold both");
    }
}

void writeFiles(const OutputSet& set, std::span<const fs::path> inputs) {
    std::vector<fs::path> paths(set.files.size());
    std::ranges::transform(set.files, paths.begin(), &OutputFile::path);
    checkOutputs(paths, inputs);
    if (std::error_code problem; set.folder && (fs::create_directories(*set.folder, problem), problem))
        throw Error(set.folder->string() + (isFile(*set.folder) ? ": is a file, and the output is a folder"
                                                                : ": the folder cannot be made: " + problem.message()));

    std::map<fs::path, Descriptor> locks;
    std::list<StagedFile> staged;
    for (const OutputFile& file : set.files) {
        const fs::path folder = staged.emplace_front(file.path).folder();
        if (const auto [lock, isNew] = locks.try_emplace(folder, folder, O_RDONLY | O_DIRECTORY); isNew)
            sweepAndLock(folder, lock->second);
        staged.front().stage(file.bytes);
    }
    const HeldSignals held;
    for (const StagedFile& file : staged)
        file.commit();
    for (const fs::path& file : set.obsolete) {
        if (!isInput(file, inputs))
            unlink(file.c_str());
    }
}

void writeFile(const fs::path& file, std::span<const std::uint8_t> bytes) {
    OutputSet set;
    set.add(file, bytes);
    writeFiles(set);
}

} // namespace posepress
