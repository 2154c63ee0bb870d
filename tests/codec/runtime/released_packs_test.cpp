#include "tests/support/decoded_clips.h"

#include <QDir>
#include <QTest>

using namespace posepress;
using namespace posepress::testing;

/// Packs that a release wrote must decode to the same poses for ever. Never write these fixtures again: a new format
/// version adds its own. Each line of NAME.poses.txt is a time, every bone's ten values, and the morph weights.
class ReleasedPacksTest : public QObject {
    Q_OBJECT

private slots:
    void decodeAsWhenTheyWereWritten_data() {
        QTest::addColumn<QString>("path");
        for (const QFileInfo& file : QDir(FIXTURES_DIR).entryInfoList({"*.ppk"}))
            QTest::newRow(qPrintable(file.baseName())) << file.dir().filePath(file.baseName());
    }

    void decodeAsWhenTheyWereWritten() {
        QFETCH(QString, path);
        QFile packFile(path + ".ppk");
        QFile posesFile(path + ".poses.txt");
        QVERIFY(packFile.open(QIODevice::ReadOnly) && posesFile.open(QIODevice::ReadOnly));
        const QByteArray bytes = packFile.readAll();
        const LoadedPack pack({bytes.begin(), bytes.end()});
        const runtime::Clip& clip = pack.clips().front();

        for (const QByteArray& line : posesFile.readAll().trimmed().split('\n')) {
            const QList<QByteArray> words = line.split(' ');
            std::vector<float> wanted;
            for (const QByteArray& word : words.mid(1))
                wanted.push_back(word.toFloat());
            const runtime::Playhead playhead = clip.locate(words.front().toDouble());
            for (const auto decoder :
                 {runtime::Decoder::Fastest, runtime::Decoder::Narrow, runtime::Decoder::Portable}) {
                std::vector<float> values(clip.boneCount() * 10);
                std::memcpy(values.data(), poseAt(clip, playhead, decoder).data(), values.size() * sizeof(float));
                for (const float weight : weightsAt(clip, playhead, decoder))
                    values.push_back(weight);
                QVERIFY2(values == wanted, words.front());
                for (std::uint32_t bone = 0; bone < clip.boneCount(); ++bone) {
                    const auto alone = std::bit_cast<std::array<float, 10>>(clip.sampleBone(playhead, bone, decoder));
                    QVERIFY2(std::equal(alone.begin(), alone.end(), &wanted[10 * bone]), words.front());
                }
            }
        }
    }

    void everyCodecHasOneOfTheCurrentVersion() {
        for (const CodecInfo& info : codecs()) {
            const QString name = QString("v%1-%2.ppk").arg(runtime::formatVersion).arg(std::string(info.name).c_str());
            QVERIFY2(QDir(FIXTURES_DIR).exists(name), qPrintable(name));
        }
    }
};

QTEST_APPLESS_MAIN(ReleasedPacksTest)
#include "released_packs_test.moc"
