#include "codec/core/error.h"
#include "codec/core/work.h"

#include <QTest>

using namespace posepress;

class WorkTest : public QObject {
    Q_OBJECT

private slots:
    void runsEachTaskOnceWithRisingProgress() {
        std::vector<int> runs(100);
        std::vector<double> shares;
        parallelFor(runs.size(), {4, nullptr, [&](double share) { shares.push_back(share); }},
                    [&](std::size_t index, const Work&) { ++runs[index]; });
        QCOMPARE(runs, std::vector<int>(100, 1));
        QVERIFY(std::is_sorted(shares.begin(), shares.end()));
        QCOMPARE(shares.back(), 1.0);
    }

    void reportsTheLowestFailure() {
        std::string message;
        try {
            parallelFor(100, {4}, [](std::size_t index, const Work&) {
                if (index >= 7)
                    throw Error(std::to_string(index));
            });
        } catch (const Error& error) {
            message = error.what();
        }
        QCOMPARE(message, "7");
    }

    void stopsWhenCancelled() {
        std::atomic<bool> cancelled = false;
        std::size_t runs = 0;
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, parallelFor(100, {1, &cancelled}, [&](std::size_t, const Work&) { cancelled = ++runs == 3; }));
        QCOMPARE(runs, 3U);
    }
};

QTEST_APPLESS_MAIN(WorkTest)
#include "work_test.moc"
