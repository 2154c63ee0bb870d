#include "codec/core/error.h"
#include "codec/pipeline/clips/budget.h"
#include "codec/pipeline/clips/pack_analysis.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"

#include <QTest>

#include <latch>
#include <thread>

using namespace posepress;
using namespace posepress::testing;

class ResultCacheTest : public QObject {
    Q_OBJECT

    static int valueFor(ResultCache& cache, int setting, const std::function<int()>& make, const Work& work = {}) {
        return *cache.get<int>({}, setting, work, make, [](int) { return std::size_t{10}; });
    }

private slots:
    void whatWentUnusedForLongestLeaves() {
        ResultCache cache(40);
        for (const int setting : {0, 1, 2, 3, 0, 4})
            QCOMPARE(valueFor(cache, setting, [setting] { return 7 * setting; }), 7 * setting);
        QCOMPARE(cache.madeCount(), 5U);
        QVERIFY(cache.find<int>({}, 0) && cache.find<int>({}, 4) && !cache.find<int>({}, 1));
        QVERIFY(!cache.find<long>({}, 0));
    }

    void manyThreadsMakeAResultOnce() {
        ResultCache cache;
        constexpr int threadCount = 4;
        std::latch arrived(threadCount);
        std::atomic<int> sum = 0;
        parallelFor(threadCount, {threadCount}, [&](std::size_t, const Work&) {
            arrived.count_down();
            sum += valueFor(cache, 0, [&] { return arrived.wait(), 5; });
        });
        QCOMPARE(sum, 20);
        QCOMPARE(cache.madeCount(), 1U);
    }

    void oneWhoWaitsCanBeCancelledAndAFailureIsNotKept() {
        ResultCache cache;
        const std::atomic<bool> cancelled = true;
        bool wasCancelled = false;
        const auto failing = [&]() -> int {
            std::jthread([&] {
                try {
                    valueFor(cache, 0, [] { return 1; }, {1, &cancelled});
                } catch (const Cancelled&) {
                    wasCancelled = true;
                }
            }).join();
            throw Error("no");
        };
        QVERIFY_THROWS_EXCEPTION(Error, valueFor(cache, 0, failing));
        QVERIFY(wasCancelled);
        QCOMPARE(valueFor(cache, 0, [] { return 2; }), 2);
    }

    void aBudgetAReportAndThePackShareTheirEncodes() {
        const Library library({swayingFigure(8, 60), swayingFigure(8, 40)});
        ResultCache cache;
        PackPlan plan{&library, {0, 1}};
        plan.shared = fitBudget(plan, 3000, cache).shared;
        const std::size_t encodes = cache.madeCount();
        // The adaptive codec has no use for these.
        plan.shared.quantizedBits.rotation = 5;
        QVERIFY(analyzePack(plan, cache).pack.bytes == compressAfresh(plan).bytes);
        QCOMPARE(cache.madeCount(), encodes);

        const Library reread({swayingFigure(8, 60), swayingFigure(8, 41)});
        plan.library = &reread;
        QVERIFY(compressPack(plan, cache).bytes == compressAfresh(plan).bytes);
        QCOMPARE(cache.madeCount(), encodes + 1);
    }
};

QTEST_APPLESS_MAIN(ResultCacheTest)
#include "result_cache_test.moc"
