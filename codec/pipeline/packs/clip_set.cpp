#include "codec/pipeline/packs/clip_set.h"

#include "codec/clip/additive.h"
#include "codec/clip/resample.h"
#include "codec/clip/root_path.h"
#include "codec/database/loaded_database.h"
#include "codec/io/database/database_project.h"
#include "codec/io/sources.h"
#include "codec/io/unpack.h"
#include "codec/skeletal/clip_extras.h"

#include <posepress/format/pack.h>

#include <cstring>

namespace posepress {
namespace {

using runtime::AdditiveBase;

[[noreturn]] void refuseFlatPack(const Path& file, runtime::Content content) {
    const bool isSprites = content == runtime::Content::Sprites;
    const Path settings = settingsPathFor(file);
    const std::string instead = isFile(settings) ? settings.filename().string() + ", which is beside it"
                                : isSprites      ? "the images or the settings file that it was made from"
                                                 : "the _ske.json or the settings file that it was made from";
    throw Error(file.string() + ": it holds " + (isSprites ? "sprites" : "a 2D rig") +
                ", and only packs of 3D clips and motion databases can be played or compared. To see it, open " +
                instead + "; 'posepress inspect' lists what it holds");
}

ClipProject clipProjectOf(const Paths& paths, InputLog& log) {
    const InputKind input = kindOfInputs(paths);
    if (input.kind == AssetKind::Sprites || input.kind == AssetKind::Cutout)
        throw Error(nameOfSources(paths) + ": this is for " +
                    (input.kind == AssetKind::Sprites ? "sprites" : "a 2D rig") +
                    ", and only 3D clips can be compared");
    if (!input.isSettingsFile)
        return {expandFolders(paths, &log)};
    log.note(paths.front());
    if (input.kind == AssetKind::Clips)
        return readClipSettings(paths.front());

    const DatabaseProject database = readDatabaseSettings(paths.front());
    std::vector<Source> sources;
    for (const Source& source : database.sources) {
        for (const Path& file : expandFolders({&source.path, 1}, &log))
            sources.push_back({file, source.metresPerUnit, source.up});
    }
    ClipProject project;
    setSources(project, sources);
    project.meshSource = database.meshSource;
    return project;
}

template <typename Player>
ClipFacts factsOfPlayer(const Rig& rig, std::string_view name, const Player& player, std::size_t bytes) {
    const SourceClip outline{std::string(name), player.durationSeconds(), player.framesPerSecond(), {}};
    return {.name = outline.name, .timing = withoutFrames(rig, outline, outline.fps).timing(), .bytes = bytes};
}

ClipFacts factsOfPackedClip(const LoadedPack& pack, const Rig& rig, std::uint32_t clip) {
    const runtime::Clip& player = pack.clips()[clip];
    const ClipExtras extras(pack, clip);
    ClipFacts facts = factsOfPlayer(rig, pack.pack().clipName(clip), player, pack.pack().clipSizeBytes(clip));
    facts.codec = player.codec();
    facts.events = unpackEvents(extras.events);
    facts.isLooping = extras.marks.isLooping;
    facts.rootKeys = unpackRootKeys(extras.rootMotion);
    facts.additive = {extras.marks.base, std::string(extras.marks.baseClip), extras.marks.baseSeconds};
    return facts;
}

AdditiveMark additiveMarkOf(const SourceClip& clip) {
    if (!clip.additive)
        return {};
    const AdditiveBase base = clip.additive->clipName.empty() ? AdditiveBase::RestPose
                              : clip.additive->poseSeconds    ? AdditiveBase::PoseOfClip
                                                              : AdditiveBase::WholeClip;
    return {base, clip.additive->clipName, clip.additive->poseSeconds.value_or(0)};
}

/// A PosePlayer for a motion of a database. Each copy has a cache of its own.
class MotionSampler {
public:
    MotionSampler(std::shared_ptr<const database::LoadedDatabase> loaded, std::size_t motion)
        : loaded_(std::move(loaded)), motion_(motion), player_(loaded_->database(), loaded_->motions()[motion]) {}
    MotionSampler(const MotionSampler& other) : MotionSampler(other.loaded_, other.motion_) {}
    MotionSampler& operator=(const MotionSampler&) = delete;

    void operator()(double seconds, std::span<Transform> pose, std::span<float> weights) {
        player_.samplePose(player_.motion().locate(seconds), pose);
        loaded_->pack().skeleton().restWeights(player_.motion().restPoseIndex(), weights.data());
    }

private:
    std::shared_ptr<const database::LoadedDatabase> loaded_;
    std::size_t motion_;
    database::MotionPlayer player_;
};

/// Makes the player keep what it and the lists of keys view.
Playing owning(Playing playing, std::shared_ptr<const void> data) {
    playing.player = [player = std::move(playing.player),
                      data = std::move(data)](double seconds, std::span<Transform> pose, std::span<float> weights) {
        player(seconds, pose, weights);
    };
    return playing;
}

Playing playingWholePack(const std::shared_ptr<const LoadedPack>& pack, std::size_t clip, const Rig& rig) {
    const runtime::Clip& player = pack->clips()[clip];
    const std::vector<Track> tracks = allTracks(rig);
    const auto keyed = std::make_shared<SourceClip>();
    keyed->curves = unpackKeyedCurves(player, tracks);
    const Playing frames = playingPack(player);
    Playing playing = playingCurves(rig, *keyed);
    playing.player = frames.player;
    playing.frameSeconds = frames.frameSeconds;
    const auto isCut = [](double a, double b) { return b - a < instantSeconds(b); };
    playing.jumps =
        playing.jumps || std::ranges::adjacent_find(frames.frameSeconds, isCut) != frames.frameSeconds.end();
    for (std::uint32_t track = 0; track < tracks.size(); ++track)
        playing.jumps = playing.jumps || player.isStepped(track);
    return owning(owning(std::move(playing), keyed), pack);
}

} // namespace

bool isPackFile(const Path& path) {
    return lowerCaseExtension(path) == ".ppk";
}

ClipSet::ClipSet(const Paths& paths, std::optional<double> metresPerUnit, std::optional<UpAxis> up, InputLog& log,
                 const Work& work)
    : paths_(paths) {
    if (paths.size() == 1 && isPackFile(paths.front())) {
        log.note(paths.front());
        takePack(paths.front());
    } else {
        ClipProject project = clipProjectOf(paths, log);
        if (metresPerUnit || up) {
            std::vector<Source> sources = sourcesOf(project);
            for (Source& source : sources)
                source = {source.path, metresPerUnit ? metresPerUnit : source.metresPerUnit, up ? up : source.up};
            setSources(project, sources);
        }
        takeSources(project, log, work);
    }
    for (std::size_t clip = 0; clip < clips_.size(); ++clip)
        byName_.try_emplace(clips_[clip].name, clip);
}

void ClipSet::takePack(const Path& file) {
    pack_ = std::make_shared<const LoadedPack>(readPack(file));
    const runtime::Content content = pack_->pack().content();
    if (content == runtime::Content::Sprites || content == runtime::Content::CutoutRig)
        refuseFlatPack(file, content);
    kind_ = content == runtime::Content::Clips ? Kind::Pack : Kind::Database;

    const Rig rig = unpackRig(pack_->skeleton());
    std::map<std::uint32_t, std::vector<std::size_t>> clipsByRestPose;
    namingFile(file, [&] {
        if (kind_ == Kind::Database)
            database_ = std::make_shared<const database::LoadedDatabase>(*pack_);
        for (std::uint32_t motion = 0; database_ && motion < database_->motions().size(); ++motion) {
            const runtime::MotionDatabase& all = database_->database();
            const runtime::Motion& player = database_->motions()[motion];
            clipsByRestPose[player.restPoseIndex()].push_back(clips_.size());
            clips_.push_back(factsOfPlayer(rig, all.motionName(motion), player, all.motionSizeBytes(motion)));
        }
        for (std::uint32_t clip = 0; !database_ && clip < pack_->clips().size(); ++clip) {
            const bool isAdditive = clips_.emplace_back(factsOfPackedClip(*pack_, rig, clip)).additive.isAdditive();
            // An additive clip's own rest pose is the one that changes nothing. The first is the character's.
            clipsByRestPose[isAdditive ? 0 : pack_->clips()[clip].restPoseIndex()].push_back(clip);
        }
        if (clips_.empty())
            throw Error("the pack has no clips");
    });

    std::vector<Asset> assets;
    std::size_t placeCount = 0;
    for (const auto& [restPose, clips] : clipsByRestPose) {
        Asset& asset = assets.emplace_back();
        asset.file = file.string();
        asset.rig = unpackRig(pack_->skeleton(), restPose);
        for (const std::size_t clip : clips) {
            asset.clips.emplace_back().name = clips_[clip].name;
            clips_[clip].inLibrary = placeCount++;
        }
    }
    library_ = std::make_shared<const Library>(std::move(assets));
}

void ClipSet::takeSources(const ClipProject& project, InputLog& log, const Work& work) {
    const PreparedClips prepared = ClipPipeline::load(project, log, work);
    plan_ = requirePlan(project, prepared);
    plan_.library = nullptr;
    library_ = std::make_shared<const Library>(prepared.library);
    for (const std::size_t clip : plan_.clips) {
        const SourceClip& source = library_->source(clip);
        const Asset& asset = library_->assetOf(clip);
        const Clip frames =
            namingFile(asset.file, [&] { return withoutFrames(asset.rig, source, library_->forcedFps(clip)); });
        clips_.push_back({.name = source.name,
                          .timing = frames.timing(),
                          .inLibrary = clip,
                          .events = source.events,
                          .isLooping = source.isLooping,
                          .rootKeys = source.rootMotion,
                          .additive = additiveMarkOf(source)});
    }
}

std::optional<std::size_t> ClipSet::bytes() const {
    return pack_ ? std::optional(pack_->bytes().size()) : std::nullopt;
}

std::optional<std::uint32_t> ClipSet::formatVersion() const {
    if (!pack_)
        return std::nullopt;
    runtime::format::PackHeader header{};
    std::memcpy(&header, pack_->bytes().data(), sizeof header);
    return header.version;
}

std::optional<std::size_t> ClipSet::find(const std::string& clipName) const {
    const auto found = byName_.find(clipName);
    return found == byName_.end() ? std::nullopt : std::optional(found->second);
}

CompressionSettings ClipSet::settingsOf(std::size_t clip) const {
    return plan_.settingsOf(clips_[clip].inLibrary);
}

void ClipSet::wear(const Asset& character) {
    Library dressed = *library_;
    // Only files without a mesh borrow one.
    dressed.changeRigs([](Rig& rig, Mesh& mesh) {
        mesh = Mesh();
        mesh.morphOffsets.resize(rig.morphs.size());
    });
    dressed.borrowMesh(character);
    library_ = std::make_shared<const Library>(std::move(dressed));
}

Playing ClipSet::playing(std::size_t clip) const {
    const ClipFacts& facts = clips_[clip];
    if (database_) {
        Playing playing{MotionSampler(database_, clip)};
        for (std::uint32_t frame = 0; frame < facts.timing.frameCount; ++frame)
            playing.frameSeconds.push_back(facts.timing.frameSeconds(frame));
        return playing;
    }
    if (pack_)
        return playingWholePack(pack_, clip, rigOf(clip));
    std::shared_ptr<const SourceClip> source(library_, &library_->source(facts.inLibrary));
    if (source->additive)
        source = std::make_shared<const SourceClip>(differencesOf(rigOf(clip), *source));
    return owning(playingCurves(rigOf(clip), *source), source);
}

RootPlayer ClipSet::rootPlayer(std::size_t clip) const {
    if (clips_[clip].rootKeys.empty())
        return nullptr;
    if (!pack_)
        return [keys = clips_[clip].rootKeys](double seconds) { return toTransform(rootAt(keys, seconds)); };
    return [pack = pack_, root = ClipExtras(*pack_, static_cast<std::uint32_t>(clip)).rootMotion](double seconds) {
        return root.at(seconds);
    };
}

PosePlayer ClipSet::basePlayer(std::size_t clip) const {
    const ClipFacts& facts = clips_[clip];
    if (const auto& additive = library_->source(facts.inLibrary).additive)
        return owning({playerOf(rigOf(clip), *additive->motion)}, additive->motion).player;
    return facts.additive.base == AdditiveBase::RestPose ? playerOf(rigOf(clip), SourceClip())
                                                         : playerAsBase(facts.additive);
}

PosePlayer ClipSet::playerAsBase(const AdditiveMark& mark) const {
    const std::optional<std::size_t> base = find(mark.clip);
    if (!base || clips_[*base].additive.isAdditive())
        return nullptr;
    return [player = playing(*base).player, mark](double seconds, std::span<Transform> pose, std::span<float> weights) {
        player(mark.base == AdditiveBase::PoseOfClip ? mark.seconds : seconds, pose, weights);
    };
}

} // namespace posepress
