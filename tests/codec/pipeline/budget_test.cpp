#include "codec/pipeline/clips/budget.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"

#include <QTest>

using namespace posepress;
using namespace posepress::testing;

class BudgetTest : public QObject {
    Q_OBJECT

private slots:
    void fillsTheBudgetAndMoreBuysAccuracy() {
        for (const auto& [codec, budgets] :
             {std::pair{Codec::Adaptive, std::array<std::size_t, 3>{5000, 8000, 11000}},
              std::pair{Codec::Quantized, std::array<std::size_t, 3>{8450, 14450, 20450}},
              std::pair{Codec::SmallestThree, std::array<std::size_t, 3>{7000, 12000, 17000}}}) {
            double coarserMm = HUGE_VAL;
            for (const std::size_t budget : budgets) {
                const BudgetFit fit = fitted(plan(settingsFor(codec)), budget);
                QVERIFY2(fit.fits && fit.bytes <= budget && fit.bytes >= budget * 95 / 100,
                         qPrintable(QString("%1 of %2 bytes").arg(fit.bytes).arg(budget)));
                QCOMPARE(fit.shared.codec, codec);
                QCOMPARE(compressAfresh(plan(fit.shared)).bytes.size(), fit.bytes);
                QVERIFY(fit.maxErrorMm < coarserMm / 2);
                coarserMm = fit.maxErrorMm;
            }
        }
    }

    void comesNearTheBestOfAllBits() {
        constexpr std::size_t budget = 12000;
        CompressionSettings settings = settingsFor(Codec::SmallestThree);
        double bestMm = HUGE_VAL;
        for (int rotation = 6; rotation <= 14; ++rotation) {
            for (int translation = 6; translation <= 20; ++translation) {
                settings.smallestThreeBits = {rotation, translation};
                const CompressedPack pack = compressAfresh(plan(settings));
                if (pack.bytes.size() <= budget)
                    bestMm = std::min(bestMm, std::max(pack.clips[0].error.maxMm, pack.clips[1].error.maxMm));
            }
        }
        QVERIFY(bestMm < 100);
        QVERIFY(fitted(plan(settings), budget).maxErrorMm <= bestMm);
    }

    void anImpossibleBudgetGivesTheSmallestSize() {
        for (const CodecInfo& info : codecs()) {
            const BudgetFit smallest = fitted(plan(settingsFor(info.codec)), 100);
            QVERIFY(!smallest.fits && smallest.bytes > 100);
            QVERIFY(fitted(plan(settingsFor(info.codec)), smallest.bytes).fits);
            QVERIFY(!fitted(plan(settingsFor(info.codec)), smallest.bytes - 1).fits);
        }
    }

    void aVastBudgetStopsAtThePrecisionOfFloats() {
        QCOMPARE(fitted(plan(byShell(settingsFor(Codec::Quantized))), 1'000'000).maxErrorMm, 0.0);
        // The seen measure keeps room for the rounding of a blend.
        QVERIFY(!compressAfresh(plan(fitted(plan({}), 1'000'000).shared)).clips[0].shortfall);
        const BudgetFit fit = fitted(plan(byShell()), 1'000'000);
        QVERIFY(fit.fits && fit.maxErrorMm < 0.0003);
        QVERIFY(!compressAfresh(plan(fit.shared)).clips[0].shortfall);
    }

    void keepsWhatBonesAndClipsOverride() {
        PackPlan protectedHand = plan({});
        setBoneOverride(protectedHand.shared, {.bone = "b9", .toleranceMm = 0.05});
        protectedHand.overrides[1].toleranceMm = 20;
        const BudgetFit fit = fitted(protectedHand, 3950);
        QVERIFY(fit.fits && fit.bytes >= 3950 * 95 / 100);
        QVERIFY(fit.shared.toleranceMm > 0.1);
        protectedHand.shared = fit.shared;
        const CompressedPack pack = compressAfresh(protectedHand);
        QVERIFY(pack.clips[0].worstErrorsMm[9] <= 0.05F && pack.clips[1].worstErrorsMm[9] <= 0.05F);
        QVERIFY(pack.clips[0].error.maxMm <= fit.shared.toleranceMm && pack.clips[1].error.maxMm > 10);
    }

private:
    BudgetFit fitted(const PackPlan& wanted, std::size_t bytes) { return fitBudget(wanted, bytes, cache_); }
    PackPlan plan(const CompressionSettings& shared) const { return {&library_, {0, 1}, shared}; }

    ResultCache cache_;
    const Library library_{{swayingFigure(20, 90), swayingFigure(20, 40)}};
};

QTEST_APPLESS_MAIN(BudgetTest)
#include "budget_test.moc"
