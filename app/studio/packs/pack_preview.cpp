#include "app/studio/packs/pack_preview.h"

#include "widgets/error_grid.h"

namespace posepress {
namespace {

SampledClip sampleFirst(const ClipPair& pair, const Work& work) {
    SampledClip sampled{{pair.side().library(), pair.facts().inLibrary}, pair.frames(), nullptr};
    Clip& clip = sampled.clip;
    clip.poses.resize(clip.frameCount * clip.boneCount);
    clip.weights.resize(clip.frameCount * clip.morphCount);
    sampled.sourcePlayer = pair.player();
    for (std::size_t frame = 0; frame < clip.frameCount; ++frame) {
        work.throwIfCancelled();
        sampled.sourcePlayer(clip.frameSeconds(frame), clip.pose(frame),
                             std::span(clip.weights).subspan(frame * clip.morphCount, clip.morphCount));
    }
    sampled.travellingBone = findTravellingBone(pair.rig(), clip);
    sampled.rootPlayer = pair.rootPlayer();
    CompressionSettings raw;
    raw.codec = Codec::Raw;
    sampled.original = std::make_shared<const CodecResult>(evaluateCodec(sampled, raw, work));
    return sampled;
}

} // namespace

PackPreview::PackPreview(const PackDocument& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::opened, this, [this] { chosenName_.clear(); });
    connect(&document, &Document::sourceChanged, this, [this] {
        const std::vector<ClipMatch>& clips = document_.diff()->clips;
        auto same = std::ranges::find(clips, chosenName_, &ClipMatch::name);
        if (same == clips.end())
            same = std::ranges::find_if(clips, &ClipMatch::isInBoth);
        chosen_ = same == clips.end() ? 0 : static_cast<std::size_t>(same - clips.begin());
        start();
    });
    connect(&job_, &Job::started, this, &PackPreview::activityChanged);
    connect(&job_, &Job::stopped, this, &PackPreview::activityChanged);
    connect(&job_, &Job::failed, this, [this](const QString& message) {
        show(nullptr);
        emit failed(message);
    });
}

void PackPreview::chooseClip(std::size_t clip) {
    if (std::exchange(chosen_, clip) != clip)
        start();
}

void PackPreview::start() {
    chosenName_ = document_.diff()->clips[chosen_].name;
    const auto task = [diff = document_.diff(), clip = chosen_](const Work& work) {
        auto shown = std::make_shared<Shown>(Shown{diff, clip, ClipPair(*diff, diff->clips[clip])});
        shown->sampled = sampleFirst(shown->pair, work);
        if (shown->match().isInBoth()) {
            ErrorMap map = shown->pair.measure(work);
            shown->errors = std::make_shared<const ErrorGrid>(
                map.rowCount, std::make_shared<const std::vector<float>>(std::move(map.errorsMm)));
        }
        return shown;
    };
    job_.start(tr("Decoding"), task, [this](std::shared_ptr<const Shown> shown) { show(std::move(shown)); });
    emit choiceChanged();
}

void PackPreview::show(std::shared_ptr<const Shown> shown) {
    shown_ = std::move(shown);
    emit shownChanged();
}

QString titleOfSide(const PackDiff& diff, const ClipSet& side) {
    if (!side.bytes())
        return PackPreview::tr("Source");
    if (!diff.candidate || !diff.reference.bytes())
        return PackPreview::tr("Pack");
    return &side == &diff.reference ? PackPreview::tr("A") : PackPreview::tr("B");
}

} // namespace posepress
