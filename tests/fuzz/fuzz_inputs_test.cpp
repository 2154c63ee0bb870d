#include "tests/fuzz/targets.h"

#include <QDir>
#include <QTest>

#include <map>

using namespace posepress;

/// Each folder of inputs has a fuzzer's seeds, and every input that once made it fail.
class FuzzInputsTest : public QObject {
    Q_OBJECT

    const std::map<QString, void (*)(fuzz::Input)> targets_{
        {"pack", fuzz::pack}, {"bvh", fuzz::bvh}, {"fbx", fuzz::fbx}, {"json", fuzz::json}};

private slots:
    void isUsedOrRefused_data() {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("path");
        for (const auto& [target, use] : targets_) {
            for (const QFileInfo& file : QDir(INPUTS_DIR "/" + target).entryInfoList(QDir::Files))
                QTest::newRow(qPrintable(target + '/' + file.fileName())) << target << file.filePath();
        }
    }

    void isUsedOrRefused() {
        QFETCH(QString, target);
        QFETCH(QString, path);
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QByteArray bytes = file.readAll();
        QVERIFY_THROWS_NO_EXCEPTION(targets_.at(target)(
            {reinterpret_cast<const std::uint8_t*>(bytes.data()), static_cast<std::size_t>(bytes.size())}));
    }
};

QTEST_GUILESS_MAIN(FuzzInputsTest)
#include "fuzz_inputs_test.moc"
