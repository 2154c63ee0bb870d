#include "codec/clip/resample.h"
#include "codec/core/error.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"

#include <QTest>

using namespace posepress;
using namespace posepress::testing;

class OverridesTest : public QObject {
    Q_OBJECT

private slots:
    void areKeptInOrderAndNeverEmpty() {
        CompressionSettings settings;
        for (const char* bone : {"c", "a", "b", "a"})
            setBoneOverride(settings, {bone, 9});
        setBoneOverride(settings, {"b"});
        QCOMPARE(settings.bones, (std::vector<BoneOverride>{{"a", 9}, {"c", 9}}));
        setBoneOverride(settings, {"a", 25});
        QVERIFY_THROWS_EXCEPTION(Error, validate(settings));
    }

    void aClipFollowsWhatItDoesNotOverride() {
        CompressionSettings shared;
        shared.bones = {{"a", 9}, {"c", 9}};
        CompressionSettings wanted = shared;
        wanted.toleranceMm = 2;
        wanted.bones = {{"b", 5}, {"c", 9}};
        const ClipOverride override = overrideBetween(shared, wanted);
        QCOMPARE(override, (ClipOverride{.toleranceMm = 2, .bones = {{"a"}, {"b", 5}}}));
        QCOMPARE(withOverride(shared, override), wanted);

        shared.shellCm = 8;
        shared.toleranceMm = 0.5;
        const PackPlan plan{nullptr, {0, 1}, shared, {{1, override}}};
        QCOMPARE(plan.settingsOf(1).shellCm, 8.0);
        QCOMPARE(plan.settingsOf(1).toleranceMm, 2.0);
        QCOMPARE(plan.settingsOf(0), shared);
    }

    void bitsGoToTheirBone() {
        const Asset asset = swayingFigure(5, 80);
        const Clip clip = resample(asset.rig, asset.clips[0]);
        CompressionSettings settings = settingsFor(Codec::SmallestThree);
        settings.smallestThreeBits.rotation = 8;
        settings.smallestThreeBits.finerBones = 2;
        setBoneOverride(settings, {"b3", 20});
        const std::vector<std::size_t> bits = compressClip(asset.rig, clip, settings).figures.trackBits;
        // The figure is one chain, so the first bones reach furthest.
        const std::array<std::size_t, 5> wanted{9, 9, 8, 20, 8};
        for (std::size_t bone = 0; bone < wanted.size(); ++bone)
            QCOMPARE(bits[3 * bone], 32 + 80 * (2 + 3 * wanted[bone]));
    }

    void aHandWithASpearIsHeldAndTheRestIsNot() {
        const Asset asset = swayingFigure(40, 90);
        const Clip clip = resample(asset.rig, asset.clips[0]);
        CompressionSettings loose;
        loose.toleranceMm = 2;
        CompressionSettings spear = loose;
        setBoneOverride(spear, {.bone = "b14", .toleranceMm = 0.1, .shellCm = 200});
        const CompressedClip result = compressClip(asset.rig, clip, spear);

        const ErrorMap atSpearTip = measureError(asset.rig, clip, result.player(), std::vector(40, 2.0));
        QVERIFY(worstOfEachRow(atSpearTip.errorsMm, 40)[14] <= 0.1F);
        QVERIFY(result.figures.error.maxMm > 1.8 && result.figures.error.maxMm <= 2);
        QVERIFY(!isOverTolerance(asset.rig, result.figures, spear));
        QVERIFY(isOverTolerance(asset.rig, compressClip(asset.rig, clip, loose).figures, spear));
        QVERIFY(result.figures.bytes < compressClip(asset.rig, clip, {}).figures.bytes * 4 / 5);
    }

    void aLooserBoneSavesBytes() {
        const Asset asset = swayingFigure(5, 90);
        const Clip clip = resample(asset.rig, asset.clips[0]);
        CompressionSettings settings;
        setBoneOverride(settings, {.bone = "b4", .toleranceMm = 3});
        const ClipFigures figures = compressClip(asset.rig, clip, settings).figures;
        QVERIFY(figures.worstErrorsMm[3] <= 0.1F && figures.worstErrorsMm[4] > 1 && figures.worstErrorsMm[4] <= 3);
        QVERIFY(figures.bytes < compressClip(asset.rig, clip, {}).figures.bytes);
    }

    void onePackHoldsClipsOfSeveralCodecs() {
        Asset asset = swayingFigure(5, 20);
        asset.clips.push_back(asset.clips[0]);
        asset.clips[1].name = "exact";
        const Library library({asset});
        const PackPlan plan{&library, {0, 1}, {}, {{1, {Codec::Raw}}}};
        const CompressedPack compressed = compressAfresh(plan);
        const LoadedPack pack(compressed.bytes);
        QCOMPARE(pack.clips()[0].codec(), Codec::Adaptive);
        QCOMPARE(pack.clips()[1].codec(), Codec::Raw);
        QCOMPARE(packOverheadBytes(library, plan.clips) + compressed.clips[0].bytes + compressed.clips[1].bytes,
                 compressed.bytes.size());
    }
};

QTEST_APPLESS_MAIN(OverridesTest)
#include "overrides_test.moc"
