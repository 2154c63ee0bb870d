#include "app/document/clips/profile_survey.h"

namespace posepress {
namespace {

/// Names and paths play no part in a result.
bool buildsSame(const Profile& a, Profile b) {
    b.name = a.name;
    for (auto& [output, path] : b.outputs)
        path = a.outputs.contains(output) ? a.outputs.at(output) : path;
    return a == b;
}

} // namespace

ProfileSurvey::ProfileSurvey(const ClipDocument& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::opened, this, [this] {
        rows_.clear();
        source_.reset();
    });
    connect(&document, &Document::changed, this, &ProfileSurvey::followDocument);
    connect(&job_, &Job::failed, this, [this](QString message) {
        // The folder says nothing here, and would crowd out the rest.
        for (const Path& file : project_.sources)
            message.replace(QString::fromStdString(file.string()), QString::fromStdString(file.filename().string()));
        store({nullptr, message});
    });
    // Queued, since the job's result or failure only follows. A job that has had neither was cancelled.
    connect(
        &job_, &Job::stopped, this,
        [this] {
            if (job_.isRunning() || !std::exchange(measured_, std::nullopt))
                return;
            isPaused_ = true;
            restTimer_.stop();
            emit changed();
        },
        Qt::QueuedConnection);
}

void ProfileSurvey::setWanted(bool isWanted) {
    if (std::exchange(isWanted_, isWanted) != isWanted)
        isWanted ? resume() : stop();
}

void ProfileSurvey::resume() {
    isPaused_ = false;
    if (isWanted_)
        restTimer_.start();
    emit changed();
}

void ProfileSurvey::stop() {
    restTimer_.stop();
    measured_.reset();
    job_.abandon();
}

void ProfileSurvey::followDocument() {
    ClipProject project = document_.project();
    std::vector<Profile> profiles = std::exchange(project.profiles, {});
    profiles.insert(profiles.begin(), Profile());
    // It changes no bytes.
    project.budgetBytes.reset();
    const auto source = document_.isSourceCurrent() ? document_.source() : nullptr;
    const bool isSameBase = project == project_ && source == source_;
    if (isSameBase && std::ranges::equal(profiles, rows_, {}, {}, &Row::profile))
        return;
    project_ = std::move(project);
    source_ = source;

    const std::vector<Row> before = std::exchange(rows_, {});
    for (const Profile& profile : profiles) {
        const auto same = std::ranges::find_if(
            before, [&](const Row& row) { return isSameBase && row.isUpToDate && buildsSame(row.profile, profile); });
        const auto known = same != before.end() ? same : std::ranges::find_if(before, [&](const Row& row) {
            return row.profile.name == profile.name;
        });
        rows_.push_back({profile, known == before.end() ? std::nullopt : known->outcome, same != before.end()});
    }
    if (!isSameBase ||
        std::ranges::none_of(profiles, [&](const Profile& each) { return measured_ && buildsSame(*measured_, each); }))
        stop();
    resume();
}

void ProfileSurvey::measureNext() {
    const auto next = std::ranges::find(rows_, false, &Row::isUpToDate);
    if (next == rows_.end() || !source_ || job_.isRunning())
        return;
    measured_ = next->profile;
    const auto task = [project = project_, profile = next->profile, source = source_,
                       cache = document_.cache()](const Work& work) {
        InputLog log;
        auto built = std::make_shared<const BuiltProfile>(buildProfile(project, profile, source, log, *cache, work));
        work.throwIfCancelled();
        return ProfileOutcome{std::move(built)};
    };
    job_.start(next == rows_.begin() ? tr("Measuring the project")
                                     : tr("Measuring %1").arg(QString::fromStdString(next->profile.name)),
               task, [this](const ProfileOutcome& outcome) { store(outcome); });
}

void ProfileSurvey::store(const ProfileOutcome& outcome) {
    const std::optional<Profile> measured = std::exchange(measured_, std::nullopt);
    for (Row& row : rows_) {
        if (measured && buildsSame(*measured, row.profile)) {
            row.outcome = outcome;
            row.isUpToDate = true;
        }
    }
    measureNext();
    emit changed();
}

} // namespace posepress
