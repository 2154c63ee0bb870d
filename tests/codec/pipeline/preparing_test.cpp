#include "codec/clip/additive.h"
#include "codec/clip/geometry.h"
#include "codec/clip/root_path.h"
#include "codec/pipeline/clips/clip_pipeline.h"
#include "codec/pipeline/clips/result_warnings.h"
#include "codec/skeletal/clip_extras.h"
#include "tests/codec/io/file_testing.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"
#include "tests/support/prepared_clips.h"
#include "tests/support/seen_reference.h"
#include "tests/support/walker.h"

#include <posepress/format/quat_math.h>

#include <QTest>

using namespace posepress;
using namespace posepress::testing;
using runtime::Playback;

namespace {

using World = std::vector<Affine>;
using Flags = std::initializer_list<std::string_view>;

/// Far below any tolerance, and above the rounding of floats along a chain.
constexpr double exactMm = 0.008;

Quat quatOf(const TrackValue& value) {
    return {value[0], value[1], value[2], value[3]};
}

Curve keyed(Track track, Interpolation interpolation, std::vector<double> times,
            const std::vector<TrackValue>& values) {
    Curve curve{track, interpolation, std::move(times), {}};
    for (const TrackValue& value : values)
        curve.values.insert(curve.values.end(), value.begin(), value.begin() + componentCount(track.channel));
    return curve;
}

enum BoneIndex : std::size_t { Armature, Hips, Spine, LeftArm, LeftHand, RightArm, RightHand, Handle };

/// In centimetres below a turned node, with arms whose own axes have nothing in common, and with every kind of key.
Asset figure() {
    Rig rig;
    rig.bones.push_back({"Armature", noParent, {quatOf(turn(-90, {1, 0, 0})), {}, {0.01F, 0.01F, 0.01F}}});
    const auto add = [&rig](const char* name, std::size_t parent, Vec3 position, const TrackValue& rotation) {
        const Affine world = toAffine(Transform{quatOf(rotation), position, {0.01F, 0.01F, 0.01F}});
        Transform rest = decompose(restWorld(rig)[parent].inverse() * world);
        rest.scale = {1, 1, 1};
        rig.bones.push_back({name, static_cast<int>(parent), rest});
    };
    add("Hips", Armature, {0, 1, 0}, turn(0));
    add("Spine", Hips, {0, 1.4F, 0}, turn(40, {1, 2, 3}));
    add("LeftArm", Spine, {0.2F, 1.4F, 0}, turn(70, {1, 1, 0}));
    add("LeftHand", LeftArm, {0.7F, 1.4F, 0}, turn(-20, {0, 1, 1}));
    add("RightArm", Spine, {-0.2F, 1.4F, 0}, turn(160, {3, 0, 1}));
    add("RightHand", RightArm, {-0.7F, 1.4F, 0}, turn(15));
    add("handIK", Armature, {0, 1, 0.5F}, turn(0));
    rig.morphs = {{"wink_L", Spine}, {"wink_R", Spine}};

    const Quat hipsRest = rig.bones[Hips].rest.rotation;
    const auto path = [](double t) {
        return TrackValue{static_cast<float>(20 * t * t), static_cast<float>(-120 * t),
                          static_cast<float>(100 + 3 * std::sin(6 * t))};
    };
    const auto facing = [&](double t) {
        using runtime::format::product;
        const Quat q = product(product(quatOf(turn(130 * t)), quatOf(turn(20 * std::sin(9 * t), {1, 0, 0}))), hipsRest);
        return TrackValue{q.x, q.y, q.z, q.w};
    };
    const TrackValue slope{0.3F, -0.4F, 0.2F, 0.1F};
    Asset asset = animated(
        rig, {baked({Channel::Translation, Hips}, 61, 30, path), baked({Channel::Rotation, Hips}, 61, 30, facing),
              keyed({Channel::Rotation, Spine}, Interpolation::Cubic, {0.13, 0.9, 1.77},
                    {slope, turn(10), slope, {}, turn(50, {1, 1, 0}), slope, slope, turn(-20), slope}),
              keyed({Channel::Translation, Spine}, Interpolation::Step, {0, 0.411, 1.333},
                    {{0, 40, 0}, {2, 41, 0}, {0, 39, 3}}),
              keyed({Channel::Rotation, LeftArm}, Interpolation::Linear, {0, 0.607, 1.21, 1.21, 2},
                    {turn(0), turn(80, {0, 1, 1}), turn(10), turn(-30), turn(35, {1, 0, 0})}),
              keyed({Channel::Weight, 0}, Interpolation::Linear, {0, 2}, {{0}, {1}})});
    asset.file = "hero.glb";
    return asset;
}

World worldOf(const Rig& rig, std::span<const Transform> local, const Transform& root = {}) {
    World world(local.size());
    toWorld(rig, local, world);
    for (Affine& bone : world)
        bone = toAffine(root) * bone;
    return world;
}

enum class Travel : std::uint8_t { With, Without };

World worldAt(const Library& library, const std::string& name, double seconds, Travel travel = Travel::With) {
    const std::size_t clip = library.require({name});
    const Rig& rig = library.assetOf(clip).rig;
    std::vector<Transform> local(rig.bones.size());
    std::vector<float> weights(rig.morphs.size());
    playerOf(rig, library.source(clip))(seconds, local, weights);
    return worldOf(rig, local,
                   travel == Travel::With ? toTransform(rootAt(library.source(clip).rootMotion, seconds))
                                          : Transform{});
}

/// At the joint, and as far out on each axis as 3 cm are in the figure.
double apartMm(const Affine& a, const Affine& b, double reach = 3) {
    const Eigen::Matrix<double, 3, 4> gap = a.matrix() - b.matrix();
    return 1000 * ((gap.leftCols<3>() * reach).colwise() + gap.col(3)).colwise().norm().maxCoeff();
}

double apartMm(const World& a, const World& b, std::size_t firstBone = 0) {
    double worst = 0;
    for (std::size_t bone = firstBone; bone < a.size(); ++bone)
        worst = std::max(worst, apartMm(a[bone], b[bone]));
    return worst;
}

/// Over times that fall on every part of a frame.
double worstOver(double durationSeconds, const std::function<double(double)>& errorAt) {
    double worst = 0;
    for (int step = 0; step <= 193; ++step)
        worst = std::max(worst, errorAt(durationSeconds * step / 193));
    return worst;
}

std::string faultOf(Flags flags, const Asset& asset = figure()) {
    return errorOf([&] { return prepared({asset}, flags); });
}

LoadedPack packOf(const Library& library, const CompressionSettings& settings = {}) {
    return LoadedPack(compressAfresh({&library, library.packedClips(), settings}).bytes);
}

std::string namesOf(const runtime::EventRange& events) {
    std::string names;
    for (const runtime::Event event : events)
        names += event.name;
    return names;
}

} // namespace

#define VERIFY_BELOW(value, limit)                                                                                     \
    do {                                                                                                               \
        const double found = (value);                                                                                  \
        QVERIFY2(found < (limit), std::to_string(found).c_str());                                                      \
    } while (false)

class PreparingTest : public QObject {
    Q_OBJECT

    const Library source_{{figure()}};

private slots:
    void aCutKeepsEveryKindOfKey() {
        const Library library =
            prepared({figure()}, {"split part=clip:0.31-1.63", "split late=clip:1.8-", "trim clip:0-0.1"});
        QCOMPARE(library.packedClips(), (std::vector<std::size_t>{1, 2}));
        for (const auto& [name, from, length] :
             {std::tuple("part", 0.31, 1.32), {"late", 1.8, 0.2}, {"clip", 0.0, 0.1}}) {
            QCOMPARE(library.source(library.require({name})).durationSeconds, length);
            const auto errorAt = [&, clip = name, start = from](double t) {
                return apartMm(worldAt(library, clip, t), worldAt(source_, "clip", start + t));
            };
            VERIFY_BELOW(worstOver(length, errorAt), exactMm);
        }
        QCOMPARE(library.source(1).curves[2].interpolation, Interpolation::Cubic);
        QCOMPARE(library.source(1).curves[2].timesSeconds.size(), 3U);
    }

    void aLeadInIsKeptAndWarnedOfUntilItIsTrimmed() {
        Curve spin = baked({Channel::Rotation, 0}, 25, 24, [](double t) { return turn(360 * t); });
        for (double& seconds : spin.timesSeconds)
            seconds = static_cast<float>(seconds + 1.0 / 24);
        Asset asset = animated(chain({0, 1}), {spin});
        asset.clips[0].fps = 24;
        VERIFY_CONTAINS(leadInWarning(Library({asset})).value_or(""),
                        "0.04167 s, which makes a loop hitch; --trim-lead-in 'clip'");
        VERIFY_CONTAINS(prepared({asset}, {"close-loop clip"}).warnings().at(0), "trim its lead-in before");
        const Library trimmed = prepared({asset}, {"root-motion b0", "drop-bone b0", "trim-lead-in *"});
        QCOMPARE(trimmed.source(0).durationSeconds, 1.0);
        QCOMPARE(trimmed.sample(0).frameCount, 25U);
        QVERIFY(!leadInWarning(trimmed) && !leadInWarning(source_));
    }

    void eventsSurviveOtherSteps() {
        const Library library =
            prepared({figure()}, {"event clip:1.5=upright", "event clip:0.2=early", "event clip:1.25=step_left",
                                  "split a=clip:1-2", "rename b=a", "trim b:0.125-0.5", "mirror c=b"});
        QVERIFY(library.source(1).events == (std::vector<ClipEvent>{{"step_left", 0.125}, {"upright", 0.375}}));
        QVERIFY(library.source(2).events == (std::vector<ClipEvent>{{"step_right", 0.125}, {"upright", 0.375}}));
    }

    void aClosedLoopEndsAsItBeginsAndKeepsItsTravel() {
        const Library open = prepared({figure()}, {"root-motion Hips"});
        const Library loop = prepared({figure()}, {"root-motion Hips", "close-loop clip"});
        QVERIFY(loop.source(0).isLooping && loop.warnings().empty());
        VERIFY_BELOW(apartMm(worldAt(loop, "clip", 2, Travel::Without), worldAt(loop, "clip", 0, Travel::Without)),
                     exactMm);
        VERIFY_BELOW(apartMm(worldAt(loop, "clip", 0), worldAt(open, "clip", 0)), exactMm);
        // A hundredth of the way along, the hand has made up a hundredth of a gap of less than a metre.
        VERIFY_BELOW(apartMm(worldAt(loop, "clip", 0.02)[LeftHand], worldAt(open, "clip", 0.02)[LeftHand]), 10);
        QCOMPARE(rootAt(loop.source(0).rootMotion, 2).positionMetres,
                 rootAt(open.source(0).rootMotion, 2).positionMetres);
        VERIFY_CONTAINS(prepared({figure()}, {"close-loop clip"}).warnings().at(0), "take its root motion first");
    }

    void rootMotionAddsUpToTheSource() {
        for (const char* flag :
             {"root-motion Hips", "root-motion Hips:z", "root-motion Hips:y,yaw", "root-motion Spine"}) {
            const Library library = prepared({figure()}, {flag});
            VERIFY_BELOW(worstOver(2,
                                   [&](double t) {
                                       return apartMm(worldAt(library, "clip", t), worldAt(source_, "clip", t), Hips);
                                   }),
                         exactMm);
        }
        const Library library = prepared({figure()}, {"root-motion Hips"});
        const World inPlace = worldAt(library, "clip", 1.71, Travel::Without);
        VERIFY_BELOW(std::hypot(inPlace[Hips].translation().x(), inPlace[Hips].translation().z()), 1e-5);
        VERIFY_BELOW(apartMm(inPlace[Armature], worldAt(source_, "clip", 0)[Armature]), exactMm);
        VERIFY_BELOW(std::abs(library.source(0).rootMotion.back().headingRadians - 260 * M_PI / 180), 1e-5);
        QCOMPARE(likelyRootMotionBone(source_), "Hips");
    }

    void aFlipKeepsItsHeading() {
        const Asset asset = animated(chain({0, 1}), {baked({Channel::Rotation, 0}, 31, 30, [](double t) {
                                         return turn(360 * t, {1, 0.02F, 0});
                                     })});
        const Library library = prepared({asset}, {"root-motion b0"});
        for (const RootKey& key : library.source(0).rootMotion)
            VERIFY_BELOW(std::abs(key.headingRadians), 0.1);
    }

    void decodedRootMotionAndPoseKeepTheTolerance() {
        const Library library = prepared({figure()}, {"root-motion Hips", "trim clip:0.31-1.9"});
        const LoadedPack pack = packOf(library);
        const runtime::Clip& clip = pack.clips()[0];
        const ClipExtras extras(pack, 0);
        const auto errorAt = [&](double t) {
            const World decoded =
                worldOf(library.assetOf(0).rig, poseAt(clip, clip.locate(t)), extras.rootMotion.at(t));
            return apartMm(decoded, worldAt(source_, "clip", 0.31 + t), Hips);
        };
        VERIFY_BELOW(worstOver(1.59, errorAt), 0.1 + exactMm);
    }

    void rootMotionRunsAcrossLoopsAndBack() {
        const LoadedPack pack = packOf(prepared({figure()}, {"root-motion Hips", "trim clip:0.5-1.5", "loop clip"}));
        const ClipExtras extras(pack, 0);
        const runtime::RootMotion& root = extras.rootMotion;
        QCOMPARE(extras.marks.playback(), Playback::Loop);
        const Affine loop = toAffine(root.at(0)).inverse() * toAffine(root.at(1));
        VERIFY_BELOW(apartMm(toAffine(root.between(0, 3, Playback::Loop)), loop * loop * loop, 1), exactMm);
        for (const double step : {0.173, -0.173, 2.6, -7.0}) {
            Affine place = toAffine(root.at(0.4));
            for (int frame = 0; frame < 20; ++frame)
                place = place * toAffine(root.between(0.4 + frame * step, 0.4 + (frame + 1) * step, Playback::Loop));
            VERIFY_BELOW(apartMm(place, toAffine(root.at(0.4 + 20 * step, Playback::Loop)), 1), 0.02);
        }
        VERIFY_BELOW(apartMm(toAffine(root.between(-5, 9)), loop, 1), exactMm);
    }

    void aStepOfALongJourneyIsPrecise() {
        const Asset asset =
            animated(chain({0, 1}),
                     {keyed({Channel::Translation, 0}, Interpolation::Linear, {0, 600}, {{0, 1, 0}, {0, 1, 60000}})});
        const LoadedPack pack = packOf(prepared({asset}, {"root-motion b0"}));
        VERIFY_BELOW(std::abs(ClipExtras(pack, 0).rootMotion.between(599, 599.001).translation.z - 0.1), 1e-6);
    }

    void eachEventComesOnce() {
        const LoadedPack pack =
            packOf(prepared({swayingFigure(2, 31)}, {"event clip:1=c", "event clip:0=a", "event clip:0.5=b"}));
        const runtime::Events events = ClipExtras(pack, 0).events;
        const auto played = [&](double from, double step, int count, Playback playback) {
            std::string names;
            for (int frame = 0; frame < count; ++frame)
                names += namesOf(events.between(from + frame * step, from + (frame + 1) * step, playback));
            return names;
        };
        QCOMPARE(played(0, 0.25, 9, Playback::Clamp), "abc");
        QCOMPARE(played(1, -0.25, 9, Playback::Clamp), "cba");
        QCOMPARE(played(0, 0.25, 8, Playback::Loop), "abcabc");
        QCOMPARE(played(0, 0.1, 26, Playback::Loop), "abcabcab");
        QCOMPARE(played(0.75, -0.25, 8, Playback::Loop), "bacbac");
        QCOMPARE(played(0.6, -3, 1, Playback::Loop), "bacbacbac");
        QCOMPARE(events.between(0.1, 1000.1, Playback::Loop).size(), 3000U);
        QVERIFY(events.between(0.5, 0.5).empty() && events.between(0, NAN).empty());
    }

    void footContactsAreFoundTravellingAndInPlace() {
        for (const Library& library :
             {prepared({walker({.frameCount = 720})}, {"foot-events *"}),
              prepared({walker({.frameCount = 720})}, {"root-motion hips", "foot-events walk"})}) {
            std::vector<ClipEvent> left = library.source(0).events;
            std::erase_if(left, [](const ClipEvent& event) { return !event.name.starts_with("lFoot"); });
            QVERIFY(left.size() >= 8 && left.size() <= 14);
            const std::size_t down = left[0].name == "lFoot down" ? 0 : 1;
            QCOMPARE(left[down + 1].name, "lFoot up");
            const double plantedShare =
                (left[down + 1].seconds - left[down].seconds) / (left[down + 2].seconds - left[down].seconds);
            VERIFY_BELOW(std::abs(plantedShare - 0.6), 0.1);
        }
    }

    void aSunkenFirstFrameAndASlopeHideNoContact() {
        const Asset level = walker({.frameCount = 720});
        Asset uneven = level;
        Curve& path = *std::ranges::find(uneven.clips[0].curves, Track{Channel::Translation, 0}, &Curve::track);
        for (std::size_t key = 0; key < path.timesSeconds.size(); ++key)
            path.values[3 * key + 1] += key == 0 ? -0.07F : static_cast<float>(0.01 * path.timesSeconds[key]);
        const auto countOf = [](const Asset& asset) { return std::ssize(findFootContacts(asset.rig, asset.clips[0])); };
        QVERIFY(countOf(level) >= 16 && std::abs(countOf(uneven) - countOf(level)) <= 2);
    }

    void anAdditiveClipKeepsTheToleranceOnItsReference_data() {
        QTest::addColumn<QString>("base");
        for (const char* base : {":rest", "other:0.7", "other"})
            QTest::newRow(base) << base;
    }
    void anAdditiveClipKeepsTheToleranceOnItsReference() {
        QFETCH(const QString, base);
        const std::string flag = "additive-to clip=" + base.toStdString();
        const Library library =
            prepared({figure()}, {"mirror other=clip", flag, "rename base=other", "trim clip:0.5-1"});
        const Rig& rig = library.assetOf(0).rig;
        const CompressedPack compressed = compressAfresh({&library, {0}});
        const LoadedPack pack(compressed.bytes);
        QVERIFY(ClipExtras(pack, 0).marks.isAdditive());
        QVERIFY(ClipExtras(pack, 0).marks.baseClip == (base == ":rest" ? "" : "base"));
        const SourceClip rest;
        const auto errorAt = [&](double t) {
            std::vector<Transform> pose(rig.bones.size());
            std::vector<float> weights(rig.morphs.size());
            playerOf(rig, base == ":rest" ? rest : library.source(1))(base == "other" ? 0.5 + t : 0.7, pose, weights);
            std::ranges::transform(pose, poseAt(pack.clips()[0], pack.clips()[0].locate(t)), pose.begin(), applied);
            return apartMm(worldOf(rig, pose), worldAt(source_, "clip", 0.5 + t));
        };
        const double worstMm = worstOver(0.5, errorAt);
        VERIFY_BELOW(worstMm, compressed.maxErrorMm() + exactMm);
        QVERIFY(compressed.maxErrorMm() > 0.05 && compressed.maxErrorMm() <= 0.1);
    }

    void aMirrorMovesTheSkinToTheOtherSide() {
        const Library library = prepared({figure()}, {"root-motion Hips", "mirror other=clip"});
        QVERIFY(library.warnings().empty());
        const World rest = restWorld(library.assetOf(0).rig);
        const Affine flip(Eigen::Scaling(-1.0, 1.0, 1.0));
        const auto errorAt = [&](double t) {
            const World mirrored = worldAt(library, "other", t);
            const World original = worldAt(source_, "clip", t);
            double worst = 0;
            for (const auto& [bone, other] :
                 {std::pair(Hips, Hips), {Spine, Spine}, {LeftHand, RightHand}, {RightHand, LeftHand}})
                worst = std::max(worst, apartMm(mirrored[bone] * rest[bone].inverse(),
                                                flip * original[other] * rest[other].inverse() * flip, 1));
            return worst;
        };
        VERIFY_BELOW(worstOver(2, errorAt), exactMm);
        const Clip frames = library.sample(1);
        QCOMPARE(std::vector(frames.weights.end() - 2, frames.weights.end()), (std::vector<float>{0, 1}));
    }

    void sidesPairByNameOrByChoice() {
        for (const auto& [left, right] : {std::pair("mixamorig:LeftArm", "mixamorig:RightArm"),
                                          {"arm.L.001", "arm.R.001"},
                                          {"Bip01 L Hand", "Bip01 R Hand"},
                                          {"lfemur", "rfemur"},
                                          {"LHipJoint", "RHipJoint"},
                                          {"leg_l", "leg_r"},
                                          {"LEFT_EYE", "RIGHT_EYE"},
                                          {"armL", "armR"}})
            QVERIFY2(findSidePairs({{{right}, {"pelvis"}, {left}}, {}}) == (std::vector<SidePair>{{left, right}}),
                     left);
        Asset asset = figure();
        for (const std::size_t bone : {LeftArm, LeftHand, RightArm, RightHand})
            asset.rig.bones[bone].name = "b" + std::to_string(bone);
        asset.rig.morphs = {{"smile"}};
        VERIFY_CONTAINS(faultOf({"mirror other=clip"}, asset), "no bones have names that pair left with right");
        VERIFY_BELOW(apartMm(worldAt(prepared({asset}, {"mirror other=clip;b4=b6"}), "other", 0.8),
                             worldAt(prepared({figure()}, {"mirror other=clip"}), "other", 0.8)),
                     exactMm);
    }

    void droppedBonesAreBakedIntoTheirChildren() {
        const Library library = prepared({withSkin(figure(), 4, 5)}, {"drop-bone Spine", "drop-bone Armature"});
        const auto errorAt = [&](double t) {
            World whole = worldAt(source_, "clip", t);
            whole.erase(whole.begin() + Spine);
            whole.erase(whole.begin());
            return apartMm(whole, worldAt(library, "clip", t));
        };
        VERIFY_BELOW(worstOver(2, errorAt), exactMm);
        VERIFY_CONTAINS(library.warnings().at(0), "'Armature' and 'Spine' now follow");
        const Asset before = withSkin(figure(), 4, 5);
        const Asset& after = library.assetOf(0);
        for (std::size_t joint = 0; joint < before.mesh.joints.size(); ++joint) {
            const auto skinning = [joint](const Asset& asset) -> Affine {
                return restWorld(asset.rig)[asset.mesh.joints[joint].bone] *
                       toAffine(asset.mesh.joints[joint].inverseBind);
            };
            VERIFY_BELOW(apartMm(skinning(before), skinning(after)), exactMm);
        }
        QCOMPARE(after.rig.bones[after.rig.morphs[0].bone].name, "Hips");
    }

    void unusedBonesAreDroppedAndSocketsStay() {
        Asset asset = withSkin(figure(), 2, 5);
        for (const auto& [name, parent] : {std::pair("grip", LeftHand), {"RightHand_end", RightHand}, {"kneeIK", Hips}})
            asset.rig.bones.push_back({name, static_cast<int>(parent)});
        QCOMPARE(prepared({asset}, {"drop-unused keep-sockets"}).assetOf(0).rig.bones.back().name, "grip");
        QCOMPARE(prepared({asset}, {"drop-unused all"}).assetOf(0).rig.bones.size(), 8U);
    }

    void aStepThatCannotApplyIsNamed() {
        VERIFY_CONTAINS(faultOf({"split late=clip:1-6"}),
                        "\"Split: late from clip, 1 to 6 s\" cannot apply: hero.glb: clip 'clip' ends at 2 s");
        VERIFY_CONTAINS(faultOf({"trim clip:1-0.5"}), "must end after it starts");
        VERIFY_CONTAINS(faultOf({"event jog:0=a"}), "no clip named 'jog'");
        VERIFY_CONTAINS(faultOf({"rename a=clip", "loop clip"}), "has renamed 'clip' to 'a'");
        VERIFY_CONTAINS(faultOf({"mirror clip=clip"}), "a clip named 'clip' already");
        VERIFY_CONTAINS(faultOf({"mirror a=clip;LeftHand=RightArm"}), "cannot swap");
        VERIFY_CONTAINS(faultOf({"root-motion hips"}), "no bone named 'hips', but there is 'Hips'");
        VERIFY_CONTAINS(faultOf({"root-motion Hips", "root-motion Hips"}), "root motion already");
        VERIFY_CONTAINS(faultOf({"additive-to clip"}), "no other clip");
        VERIFY_CONTAINS(faultOf({"drop-unused all"}), "no mesh");
        Asset squashed = figure();
        squashed.rig.bones[Spine].rest.scale = {1, 2, 1};
        VERIFY_CONTAINS(faultOf({"drop-bone Spine"}, squashed), "shears");
    }

    void settingsHoldEveryStep() {
        const ScratchFolder folder;
        const ClipProject project{{folder / "a.glb"},
                                  recipeOf({"unit cm",
                                            "up z",
                                            "trim a:0.1-",
                                            "trim-lead-in *",
                                            "split b=a:0-1",
                                            "rename c=b",
                                            "leave-out a",
                                            "close-loop c",
                                            "loop c",
                                            "root-motion c=rig:Hips:y,yaw",
                                            "event c:0.5=a=b",
                                            "foot-events c",
                                            "remove-event c:0.5=a=b",
                                            "additive-to c=a:0.25",
                                            "mirror d=c;one=two",
                                            "drop-bone a",
                                            "drop-bone b",
                                            "drop-unused all",
                                            "ignore-mesh Shield",
                                            "fps 24",
                                            "clip d"})};
        QCOMPARE(project.recipe.size(), stepKinds().size());
        QCOMPARE(describe(project.recipe[9]), "Root Motion: rig:Hips (y, yaw) in c");
        QVERIFY(readClipSettings(folder.write("s.json", clipSettingsText(project, folder / "s.json"))) == project);
    }

    void tyingClipsToFilesKeepsTheNamesThatStepsNeed() {
        ClipProject project{{"hero.glb"},
                            recipeOf({"split a=clip:0-1", "rename b=a", "rename a=clip", "loop a", "loop b"})};
        pinClips(project, PreparedClips(source_, project.recipe).library, project.sources);
        QVERIFY(PreparedClips(source_, project.recipe).faults.empty());
    }
};

QTEST_APPLESS_MAIN(PreparingTest)
#include "preparing_test.moc"
