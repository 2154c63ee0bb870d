#include "app/document/database/method_survey.h"

#include <algorithm>

namespace posepress {
namespace {

using namespace database;

/// The curves reach at least these multiples of the present error, and go on for up to a doubling.
constexpr double lowReach = 0.7;
constexpr double highReach = 2.5;
/// The same for any quality, so that a small change of it finds most of its curve measured.
constexpr double curveQualitiesMm[] = {0.3, 0.6, 1.2, 2.5, 5, 10, 20, 40, 80, 160};

struct Wanted {
    Method method;
    double setting;
};

/// The most needed first. A rival's next point may show that it needs another.
std::vector<Wanted> wantedPoints(const MethodPoint& present, std::span<const MethodPoint> known, bool fillsCurves) {
    std::vector<Wanted> wanted;
    const auto wantRivalsAt = [&](double rmsMm) {
        for (const Method rival : {Method::Subsampling, Method::Adaptive}) {
            if (const std::optional<double> setting = nextSetting(rival, known, rmsMm))
                wanted.push_back({rival, *setting});
        }
    };
    const double rmsMm = present.errors.rmsMm.value();
    wantRivalsAt(rmsMm);
    if (!fillsCurves)
        return wanted;

    for (const double qualityMm : curveQualitiesMm) {
        const auto isNear = [qualityMm](const MethodPoint& point) {
            return point.method == Method::Database && std::abs(std::log(point.setting / qualityMm)) < 0.15;
        };
        if (qualityMm >= present.setting * lowReach / 2 && qualityMm <= present.setting * highReach * 2 &&
            std::ranges::none_of(known, isNear))
            wanted.push_back({Method::Database, qualityMm});
    }
    wantRivalsAt(rmsMm * highReach);
    wantRivalsAt(rmsMm * lowReach);
    return wanted;
}

Settings atQuality(Settings settings, double rmsMm) {
    settings.rmsMm = rmsMm;
    return settings;
}

MethodPoint measure(const DatabaseDocument::Built& built, Wanted wanted, ResultCache& cache, const Work& work) {
    if (wanted.method == Method::Database) {
        DatabaseProject project = built.project;
        project.settings.rmsMm = wanted.setting;
        return pointOf(*encodeOnce<DatabasePipeline>(project, *built.source, {cache, built.content, work}));
    }
    return measureRival(*built.source, built.result->loaded, wanted.method, wanted.setting, work);
}

} // namespace

MethodSurvey::MethodSurvey(DatabaseDocument& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::opened, this, [this] { isPaused_ = false; });
    connect(&document, &Document::resultChanged, this, &MethodSurvey::takeResult);
    connect(&document.buildJob(), &Job::started, this, &MethodSurvey::giveWay);
    // An undo can make the result current again without a build.
    connect(&document, &Document::changed, this, &MethodSurvey::start);
    connect(&job_, &Job::failed, this, [this](const QString& message) { failure_ = message; });
    // Queued, since the job's result or failure only follows.
    connect(
        &job_, &Job::stopped, this,
        [this] {
            if (!job_.isRunning() && std::exchange(isAwaited_, false))
                isPaused_ = true;
            emit changed();
        },
        Qt::QueuedConnection);
}

std::vector<MethodPoint> MethodSurvey::points() const {
    const Settings& settings = document_.built().project.settings;
    std::vector<MethodPoint> points;
    for (const Known& known : known_) {
        if (known.point.method != Method::Database || atQuality(known.settings, settings.rmsMm) == settings)
            points.push_back(known.point);
    }
    std::ranges::sort(points, {}, [](const MethodPoint& point) { return std::pair(point.method, point.setting); });
    return points;
}

std::string MethodSurvey::verdict() const {
    const auto& result = document_.built().result;
    return result ? describeWinner(pointOf(*result), points()) : std::string();
}

void MethodSurvey::setFillsCurves(bool fills) {
    fillsCurves_ = fills;
    start();
}

void MethodSurvey::resume() {
    isPaused_ = false;
    start();
    emit changed();
}

void MethodSurvey::takeResult() {
    const DatabaseDocument::Built& built = document_.built();
    if (!built.source || source_.lock() != built.source)
        known_.clear();
    source_ = built.source;
    if (built.result)
        keep(built.project.settings, pointOf(*built.result));
    start();
    emit changed();
}

void MethodSurvey::keep(const Settings& settings, const MethodPoint& point) {
    const auto isSame = [&](const Known& known) {
        return known.point.method == point.method && known.point.setting == point.setting &&
               (point.method != Method::Database || known.settings == settings);
    };
    if (std::ranges::none_of(known_, isSame))
        known_.push_back({settings, point});
}

void MethodSurvey::start() {
    if (isPaused_ || isAwaited_ || !document_.isResultCurrent() ||
        wantedPoints(pointOf(*document_.built().result), points(), fillsCurves_).empty())
        return;

    const auto task = [this, built = document_.built(), cache = document_.cache(), before = points(),
                       fills = fillsCurves_](const Work& work) {
        const MethodPoint present = pointOf(*built.result);
        std::vector<MethodPoint> known = before;
        double share = 0;
        for (auto wanted = wantedPoints(present, known, fills); !wanted.empty();
             wanted = wantedPoints(present, known, fills)) {
            // One more than is known to be wanted, since that often follows.
            const double next = share + (1 - share) / static_cast<double>(wanted.size() + 1);
            known.push_back(measure(built, wanted.front(), *cache, stageOf(work, share, next)));
            share = next;
            const auto deliver = [this, built, point = known.back()] {
                if (built.source != source_.lock())
                    return;
                keep(atQuality(built.project.settings, point.setting), point);
                emit changed();
            };
            QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
        }
        return true;
    };
    isAwaited_ = true;
    failure_.clear();
    job_.start(tr("Comparing methods"), task, [this](bool) {
        isAwaited_ = false;
        start();
    });
    emit changed();
}

void MethodSurvey::giveWay() {
    isAwaited_ = false;
    job_.abandon();
}

} // namespace posepress
