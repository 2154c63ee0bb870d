#include "codec/io/import.h"
#include "codec/io/output_set.h"
#include "codec/io/sprites/image_file.h"
#include "codec/io/sprites/ktx2.h"
#include "tests/fuzz/seeds.h"
#include "tests/fuzz/targets.h"
#include "tests/support/damaged_packs.h"

#include <QDir>
#include <QTest>

#include <map>
#include <random>

using namespace posepress;

/// Each folder of inputs has a fuzzer's seeds, and every input that once made it fail.
class FuzzInputsTest : public QObject {
    Q_OBJECT

    const std::map<QString, void (*)(fuzz::Input)> targets_{{"pack", fuzz::pack}, {"bvh", fuzz::bvh},
                                                            {"fbx", fuzz::fbx},   {"json", fuzz::json},
                                                            {"rig", fuzz::rig},   {"sprite", fuzz::sprite}};

private slots:
    /// They are also left where `./run fuzz` starts from.
    void generatedSeedsAreSoundAndTheirDamageIsSurvived() {
        std::minstd_rand random;
        for (const auto& [name, seed] : fuzz::generatedSeeds()) {
            const std::filesystem::path file =
                std::filesystem::path(SEEDS_DIR) / (name + (name.starts_with("fbx") ? ".fbx" : ""));
            std::filesystem::create_directories(file.parent_path());
            writeFile(file, asBytes(seed));
            if (name.starts_with("fbx"))
                QCOMPARE(importAsset(file).clips.at(0).curves.size() >= 18, true);
            else if (name.starts_with("sprite/ktx2"))
                QCOMPARE(sprites::decodeKtx2(readFile(file)).decodeLevels().size(), 2U);
            else if (name.starts_with("sprite"))
                QCOMPARE(sprites::ImageFile(readFile(file)).decode().size(), 2U);
            else if (name.starts_with("pack"))
                QCOMPARE(testing::playPack(asBytes(seed)), runtime::Status::Ok);

            for (int round = 0; round < 150; ++round) {
                std::string damaged = seed;
                for (int change = 0; change <= round % 3; ++change)
                    damaged[random() % damaged.size()] =
                        static_cast<char>(round % 2 == 0 ? random() : '0' + random() % 10);
                QVERIFY_THROWS_NO_EXCEPTION(targets_.at(file.parent_path().filename().c_str())(asBytes(damaged)));
            }
        }
    }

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
