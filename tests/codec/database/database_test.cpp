#include "codec/core/error.h"
#include "codec/database/measure.h"
#include "codec/database/packed_vector.h"
#include "codec/database/rivals.h"
#include "codec/database/survey.h"
#include "codec/database/symbol_writer.h"
#include "codec/io/import.h"
#include "tests/codec/database/walks.h"
#include "tests/support/generated_clips.h"
#include "tests/support/needs.h"

#include <QTest>

#include <random>

using namespace posepress;
using namespace posepress::database;
using namespace runtime::format::motion;
using namespace posepress::testing;

namespace {

std::size_t boneOf(const Rig& rig, std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(rig.bones, name, &Bone::name) - rig.bones.begin());
}

std::vector<Transform> decode(const CompressedDatabase& result, std::size_t motion, runtime::Finishing finishing = {}) {
    return MotionPlayer(result.loaded.database(), result.loaded.motions()[motion], finishing).sampleAllFrames();
}

std::vector<Vec3> pathOf(const Rig& rig, std::span<const Transform> poses, std::string_view bone) {
    std::vector<PlacedBone> world(rig.bones.size());
    std::vector<Vec3> path;
    for (std::size_t first = 0; first < poses.size(); first += world.size()) {
        placeBones(rig, poses.subspan(first, world.size()), world);
        path.push_back(world[boneOf(rig, bone)].position);
    }
    return path;
}

/// The largest change of speed from one frame to the next.
float worstJoltMm(std::span<const Vec3> path) {
    float worst = 0;
    for (std::size_t frame = 2; frame < path.size(); ++frame)
        worst = std::max(worst, 1000 * length(path[frame] - path[frame - 1] * 2 + path[frame - 2]));
    return worst;
}

/// Over the frames in which the original foot does not move.
double stillFootErrorMm(const MotionSource& source, const CompressedDatabase& result, runtime::Finishing finishing) {
    RootMeanSquare errorsMm;
    for (std::size_t motion = 0; motion < source.motionCount(); ++motion) {
        for (const char* foot : {"lFoot", "rFoot"}) {
            const std::vector<Vec3> wanted = pathOf(source.rigOf(motion), source.clip(motion)->poses, foot);
            const std::vector<Vec3> found = pathOf(source.rigOf(motion), decode(result, motion, finishing), foot);
            for (std::size_t frame = 1; frame < wanted.size(); ++frame) {
                if (length(wanted[frame] - wanted[frame - 1]) < 1e-5F)
                    errorsMm.add(1000 * length(found[frame] - wanted[frame]));
            }
        }
    }
    return errorsMm.isEmpty() ? INFINITY : errorsMm.value();
}

void setKey(Asset& asset, std::string_view bone, std::size_t frame, const TrackValue& rotation) {
    std::ranges::copy(rotation, &asset.clips[0].curves[boneOf(asset.rig, bone)].values[4 * frame]);
}

std::string errorOf(const MotionSource& source, const Settings& settings) {
    try {
        std::ignore = compressDatabase(source, settings);
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

} // namespace

class DatabaseTest : public QObject {
    Q_OBJECT

    const MotionSource walks_ = sourceOf(walkers(8));
    const CompressedDatabase usual_ = compressDatabase(walks_, {});

private slots:
    void symbolsComeBackWhateverTheirProbabilities() {
        std::mt19937 random(3);
        for (int trial = 0; trial < 300; ++trial) {
            Symbols symbols(random() % 40);
            for (Symbol& symbol : symbols) {
                const auto magnitude =
                    static_cast<std::int32_t>(random() >> 2U >> (trial % 2 == 0 ? random() % 31 : 29));
                symbol = {static_cast<std::uint32_t>(random() % ContextCount),
                          random() % 2 == 0 ? magnitude : -magnitude};
            }
            Probabilities probabilities;
            for (std::uint8_t& probability : probabilities)
                probability = static_cast<std::uint8_t>(trial % 3 == 0 ? 1 + random() % 2 * 254 : 1 + random() % 255);
            const std::vector<std::uint8_t> bytes = writeSymbols(symbols, probabilities);
            SymbolReader reader(probabilities.data(), bytes.data(), bytes.data() + bytes.size());
            for (const Symbol& symbol : symbols)
                QCOMPARE(reader.read(symbol.context), symbol.value);
        }
    }

    void likelySymbolsTakeLessThanABit() {
        Symbols symbols(1000, {PlaceContext, 0});
        for (std::size_t index = 0; index < symbols.size(); index += 20)
            symbols[index].value = 1;
        SymbolCounts counts;
        counts.add(symbols);
        // Their entropy is 36 bytes.
        QVERIFY(writeSymbols(symbols, counts.probabilities()).size() <= 38);
    }

    void aVectorKeepsValuesThatAreFarAboveItsStep() {
        const std::vector<float> values{1000, -999, 0.5F};
        const PackedVector packed = packVector(values, 1e-6F);
        for (std::size_t index = 0; index < values.size(); ++index)
            QVERIFY(std::abs(packed.values[index] - values[index]) < 0.1F);
    }

    void usesTheErrorThatItIsGiven() {
        std::size_t finerBytes = SIZE_MAX;
        for (const double rmsMm : {1.0, 4.0, 10.0, 30.0}) {
            const CompressedDatabase result = compressDatabase(walks_, withRms(rmsMm));
            RootMeanSquare measuredMm;
            for (std::size_t motion = 0; motion < walks_.motionCount(); ++motion)
                measuredMm.add(
                    measureMotion(walks_.rigOf(motion), *walks_.clip(motion), decode(result, motion), {}).errors.rmsMm);
            QCOMPARE(result.errors.rmsMm.value(), measuredMm.value());
            QVERIFY2(measuredMm.value() <= rmsMm && measuredMm.value() > 0.8 * rmsMm,
                     qPrintable(QString::number(measuredMm.value())));
            QCOMPARE(result.bytes.total(), bytesOf(result).size());
            QVERIFY(result.bytes.total() < std::exchange(finerBytes, result.bytes.total()));
        }
    }

    void aLargeLibraryIsSearchedOnASample() {
        const MotionSource library = sourceOf(walkers(200, 1001));
        std::array<std::atomic<int>, 200> readCounts{};
        const auto read = [&](const Library&, std::size_t asset) {
            ++readCounts[asset];
            return std::vector{*library.clip(asset)};
        };
        const CompressedDatabase result = compressDatabase(MotionSource(Library(walkers(200, 1)), read, 0), {});
        QVERIFY(result.meetsTarget() && result.errors.rmsMm.value() > 9.5);
        // Besides whole passes, a quarter of the motions are read at least twice more.
        const std::vector<int> counts(readCounts.begin(), readCounts.end());
        const auto [wholePasses, mostReads] = std::ranges::minmax(counts);
        QCOMPARE(std::ranges::count(counts, wholePasses), 150);
        QVERIFY(mostReads >= wholePasses + 2);
    }

    void theErrorHoldsOnAnyFigure() {
        std::mt19937 random(11);
        for (unsigned seed = 0; seed < 24; ++seed) {
            const MotionSource source = sourceOf({swayingFigure(2 + random() % 30, 1 + random() % 90, seed)});
            const double rmsMm = 0.5 * std::pow(2, static_cast<double>(random() % 7));
            const CompressedDatabase result = compressDatabase(source, withRms(rmsMm));
            QVERIFY2(result.meetsTarget() && result.meetsBound(),
                     qPrintable(QString("seed %1: %2 of %3 mm").arg(seed).arg(result.errors.rmsMm.value()).arg(rmsMm)));
        }
    }

    void theWorstErrorIsBounded() {
        std::vector<Asset> assets = walkers(6);
        setKey(assets[0], "lShoulder", 150, turn(7));
        const MotionSource source = sourceOf(assets);
        const auto worstMm = [&](const Settings& settings) {
            const CompressedDatabase result = compressDatabase(source, settings);
            double mm = result.meetsTarget() && result.warnings.empty() ? 0 : HUGE_VAL;
            for (std::size_t motion = 0; motion < source.motionCount(); ++motion)
                mm = std::max(mm, measureMotion(source.rigOf(motion), *source.clip(motion), decode(result, motion), {})
                                      .errors.worstMm);
            return mm;
        };
        Settings settings;
        QVERIFY(worstMm(settings) <= 40);
        settings.setBoundMm(12);
        QVERIFY(worstMm(settings) <= 12);
        settings.setBoundMm(std::nullopt);
        const double unboundedMm = worstMm(settings);
        QVERIFY2(unboundedMm > 40 && std::isfinite(unboundedMm), qPrintable(QString::number(unboundedMm)));
    }

    void glitchesOfHalfATurnAreBoundedToo() {
        std::vector<Asset> assets = walkers(3);
        for (std::size_t frame = 0; frame < 360; frame += 45)
            setKey(assets[0], "lShoulder", frame,
                   turn(150 + static_cast<double>(frame) / 9, {1, static_cast<float>(frame) / 90, 2}));
        const CompressedDatabase result = compressDatabase(sourceOf(assets), {});
        QVERIFY2(result.errors.worstMm <= 40, qPrintable(QString::number(result.errors.worstMm)));
        // A finer database would keep to the bound as well, at a price.
        QVERIFY(result.errors.rmsMm.value() > 9);
    }

    void aNoisyCaptureIsPlantedWithoutGaps() {
        SKIP_WITHOUT_CORPUS();
        const MotionSource source = sourceOf({importAsset(corpusFolder() / "mocap/07_01.bvh", 0.01)});
        const auto plantedFrames = [&](const Settings& settings, std::uint32_t leg) {
            const CompressedDatabase result = compressDatabase(source, settings);
            std::vector<std::uint32_t> frames;
            for (std::uint32_t frame = 0; frame < result.frameCount; ++frame) {
                if (result.loaded.motions()[0].isPlanted({frame}, leg))
                    frames.push_back(frame);
            }
            return frames;
        };
        const auto hasGap = [](const std::vector<std::uint32_t>& frames) {
            // A swing takes over a third of a second.
            return std::ranges::adjacent_find(frames, [](std::uint32_t a, std::uint32_t b) {
                       return b - a > 1 && b - a < 40;
                   }) != frames.end();
        };
        QVERIFY(hasGap(plantedFrames(asVersion1({}), 0)));
        for (std::uint32_t leg = 0; leg < 2; ++leg) {
            const std::vector<std::uint32_t> frames = plantedFrames({}, leg);
            QVERIFY(!hasGap(frames) && frames.size() > plantedFrames(asVersion1({}), leg).size());
        }
    }

    void oneShortClipWorks() {
        for (const std::size_t frameCount : {1U, 2U, 3U, 4U, 5U, 9U, 50U}) {
            const CompressedDatabase result = compressDatabase(sourceOf(walkers(1, frameCount)), {});
            QCOMPARE(result.loaded.motions()[0].frameCount(), frameCount);
            QVERIFY2(result.meetsTarget(), qPrintable(QString::number(frameCount)));
        }
    }

    void findsTheFeetAndKeepsThemPlanted() {
        QCOMPARE(*usual_.used.contactBones, (std::vector<std::string>{"lFoot", "rFoot"}));
        QVERIFY(stillFootErrorMm(walks_, usual_, {}) < 2);
        QVERIFY(stillFootErrorMm(walks_, usual_, {true, false}) > 4);

        const runtime::Motion& motion = usual_.loaded.motions()[0];
        const std::vector<Vec3> foot = pathOf(walks_.rigOf(0), walks_.clip(0)->poses, "lFoot");
        for (std::uint32_t frame = 1; frame < foot.size(); ++frame) {
            const float speed = 120 * length(foot[frame] - foot[frame - 1]);
            QVERIFY(speed > 0.01F || motion.isPlanted({frame}, 0));
            QVERIFY(speed < 0.5F || !motion.isPlanted({frame}, 0));
        }
    }

    void kneesDoNotPopNearFullExtension() {
        for (std::size_t motion = 0; motion < walks_.motionCount(); ++motion) {
            const float originalMm = worstJoltMm(pathOf(walks_.rigOf(motion), walks_.clip(motion)->poses, "lShin"));
            const float decodedMm = worstJoltMm(pathOf(walks_.rigOf(motion), decode(usual_, motion), "lShin"));
            QVERIFY2(decodedMm < originalMm + 2, qPrintable(QString("%1 against %2").arg(decodedMm).arg(originalMm)));
        }
    }

    void mergingLeavesNoStepAtWindowEdges() {
        const auto joltMm = [&](bool merges) {
            return worstJoltMm(pathOf(walks_.rigOf(0), decode(usual_, 0, {merges, false}), "lHand"));
        };
        QVERIFY(joltMm(true) < 1);
        QVERIFY(joltMm(false) > 5);
    }

    void bonesKeepTheLengthsOfTheirOwnFile() {
        const MotionSource source =
            sourceOf({walker({"tall", 200, 120, 1, 1.15F}), walker({"short", 200, 60, 2, 0.8F})});
        const CompressedDatabase result = compressDatabase(source, {});
        QVERIFY(result.meetsTarget());
        QCOMPARE(result.movingBoneCount, 15U);
        QCOMPARE(result.loaded.motions()[1].framesPerSecond(), 60.0F);
        for (std::size_t motion = 0; motion < 2; ++motion) {
            const std::vector<Bone>& bones = source.rigOf(motion).bones;
            const std::vector<Transform> poses = decode(result, motion);
            for (std::size_t key = 0; key < poses.size(); ++key)
                QVERIFY(key % bones.size() == 0 ||
                        length(poses[key].translation - bones[key % bones.size()].rest.translation) == 0);
        }
    }

    void aScaledArmatureCostsNothing() {
        std::vector<Asset> assets = walkers(8);
        for (Asset& asset : assets) {
            for (Bone& bone : asset.rig.bones) {
                bone.rest.translation = bone.rest.translation * (bone.parent == noParent ? 1 : 100);
                bone.tip = bone.tip.value_or(Vec3{}) * 100;
            }
            asset.rig.bones[0].rest.scale = {0.01F, 0.01F, 0.01F};
        }
        const CompressedDatabase result = compressDatabase(sourceOf(assets), {});
        QVERIFY(result.meetsTarget() && result.warnings.empty());
        QVERIFY(result.bytes.total() < usual_.bytes.total() * 11 / 10);
    }

    void aGlitchIsKeptAndSparesItsNeighbours() {
        std::vector<Asset> assets = walkers(8);
        for (const std::size_t frame : {0U, 150U})
            setKey(assets[0], "lShoulder", frame, turn(120));
        const MotionSource source = sourceOf(assets);
        const CompressedDatabase result = compressDatabase(source, {});
        const ErrorMap errors = measureMotion(source.rigOf(0), *source.clip(0), decode(result, 0), {}).map;
        for (const std::size_t frame : {0U, 1U, 2U, 148U, 149U, 150U, 151U, 152U})
            QVERIFY2(errors.atMm(frame, boneOf(source.rigOf(0), "lHand")) < 60, qPrintable(QString::number(frame)));
        QVERIFY(result.bytes.residuals > usual_.bytes.residuals);
        QVERIFY(result.bytes.total() < usual_.bytes.total() + 400);
    }

    void settingsMadeByHandAreKept() {
        Settings settings;
        settings.windowFrames = 16;
        settings.clusterCount = 3;
        settings.thresholdMm = 2;
        const CompressedDatabase result = compressDatabase(walks_, settings);
        QVERIFY(result.meetsTarget());
        QCOMPARE(result.loaded.database().clusterCount(), 3U);
        std::vector<std::size_t> windowCounts(3);
        for (const runtime::Motion& motion : result.loaded.motions()) {
            for (std::uint32_t index = 0; index < motion.windowCount(); ++index) {
                QVERIFY(motion.window(index).frames.last - motion.window(index).frames.first <= 16);
                ++windowCounts.at(motion.window(index).cluster);
            }
        }
        QCOMPARE(result.clusters[2].windowCount, windowCounts[2]);

        settings.thresholdMm = 40;
        const CompressedDatabase coarse = compressDatabase(walks_, settings);
        QVERIFY(coarse.bytes.bases < result.bytes.bases / 2);
        QVERIFY(!coarse.meetsTarget());
    }

    void contactsAndPlantsCanBeGivenByHand() {
        Settings settings;
        settings.contactBones = {"rHand"};
        settings.plants["walk2"]["rHand"] = {{200, 340}, {10, 30}, {25, 40}};
        settings.plants["gone"]["rHand"] = {};
        const CompressedDatabase result = compressDatabase(walks_, settings);
        const std::vector<PlantedBone> planted = plantedBones(result.loaded.database(), result.loaded.motions()[1]);
        QCOMPARE(planted.size(), 2U);
        QCOMPARE(planted[0].bone, boneOf(walks_.rigOf(0), "rHand"));
        QCOMPARE(std::tuple(planted[0].frames.first, planted[0].frames.last, planted[1].frames.first,
                            planted[1].frames.last),
                 std::tuple(10U, 40U, 200U, 340U));
        QVERIFY(result.motionErrors[1].plantedMm.value() < 2);
        QCOMPARE(result.warnings,
                 std::vector<std::string>{
                     "the planted frames of 'rHand' in 'gone' have no effect: there is no such motion"});

        settings.plants["walk2"]["rHand"] = {{300, 360}};
        QCOMPARE(errorOf(walks_, settings),
                 "walk2.bvh: 'rHand' cannot be planted from frame 300 to 360 of 'walk2', whose frames are 0 to 359");
        settings.contactBones = {"tail"};
        QCOMPARE(errorOf(walks_, settings), "walk1.bvh: there is no bone named 'tail' to be a contact");
        settings.contactBones = {"lThigh"};
        QVERIFY(errorOf(walks_, settings).starts_with("walk1.bvh: 'lThigh' cannot be a contact"));
        settings.contactBones = {"lHand", "lFinger"};
        QVERIFY(errorOf(walks_, settings).ends_with("they are on one limb"));
    }

    void saysWhatItCannotHold() {
        Asset asset = walker();
        asset.rig.morphs.push_back({"smile", 2});
        const auto grow = [](double seconds) { return TrackValue{1 + static_cast<float>(seconds), 1, 1}; };
        asset.clips[0].curves.push_back(baked({Channel::Scale, 2}, 360, 120, grow));
        asset.clips[0].curves.push_back(baked({Channel::Weight, 0}, 360, 120, grow));
        const std::vector<std::string> warnings = compressDatabase(sourceOf({asset}), withRms(30)).warnings;
        QCOMPARE(warnings.size(), 2U);
        QVERIFY(warnings[0].starts_with("walk.bvh: in 'walk', the scale of bone 'head' changes"));
        QVERIFY(warnings[1].find("'smile' is animated") != std::string::npos);
    }

    void theBytesDependOnNeitherThreadsNorMemory() {
        QCOMPARE(bytesOf(compressDatabase(walks_, {}, {1})), bytesOf(usual_));
        std::atomic<int> readCount = 0;
        const auto read = [&](const Library&, std::size_t asset) {
            ++readCount;
            return std::vector{*walks_.clip(asset)};
        };
        QCOMPARE(bytesOf(compressDatabase(MotionSource(walks_.outline(), read, 0), {}, {5})), bytesOf(usual_));
        QVERIFY(readCount >= 3 * 8);
    }

    void aFileThatChangesMeanwhileIsAnError() {
        std::atomic<std::size_t> frameCount = 50;
        const auto read = [&](const Library&, std::size_t) {
            return std::vector{*sourceOf(walkers(1, frameCount++)).clip(0)};
        };
        QCOMPARE(errorOf(MotionSource(Library(walkers(1)), read, 0), {}),
                 "walk1.bvh: the file has changed since it was first read");
    }

    void reportsProgressAndCanBeCancelled() {
        std::vector<double> shares;
        std::atomic<bool> cancelled = false;
        const auto note = [&](double share) { cancelled = shares.emplace_back(share) > 0.5; };
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = compressDatabase(walks_, {}, {2, &cancelled, note}));
        QVERIFY(shares.size() > 10 && std::ranges::is_sorted(shares) && shares.back() < 0.7);
    }

    void comparesAtEqualError() {
        std::vector<MethodPoint> points{pointOf(usual_)};
        const double rmsMm = usual_.errors.rmsMm.value();
        QCOMPARE(describeWinner(points[0], points), "");
        for (const Method rival : {Method::Adaptive, Method::Subsampling}) {
            while (const std::optional<double> setting = nextSetting(rival, points, rmsMm))
                points.push_back(measureRival(walks_, usual_.loaded, rival, *setting));
            QVERIFY(!sizeAt(rival, points, rmsMm).value().isItsSmallest);
        }
        QVERIFY(describeWinner(points[0], points).find(" wins: ") != std::string::npos);
        QVERIFY(measureRival(walks_, usual_.loaded, Method::Subsampling, 1).errors.worstMm < 0.01);
    }

    void namesTheWinnerFromThePoints() {
        const auto point = [](Method method, double setting, std::size_t bytes, double rmsMm) {
            MethodPoint made{method, setting, bytes, {}};
            made.errors.rmsMm.add(rmsMm);
            return made;
        };
        const std::vector points{point(Method::Database, 10, 3000, 10), point(Method::Adaptive, 10, 4001, 5),
                                 point(Method::Adaptive, 40, 1000, 20), point(Method::Subsampling, 2, 20000, 5),
                                 point(Method::Subsampling, 4, 5000, 20)};
        QCOMPARE(sizeAt(Method::Adaptive, points, 10).value().bytes, 2000U);
        QCOMPARE(describeWinner(points[0], points), "At 10.0 mm RMS, the adaptive codec wins: the motion database is "
                                                    "1.5 times as large, and frame subsampling 5.0 times as large.");
    }
};

QTEST_APPLESS_MAIN(DatabaseTest)
#include "database_test.moc"
