#include "codec/io/import.h"
#include "codec/pipeline/clips/outputs/outputs.h"
#include "codec/pipeline/clips/outputs/reports.h"
#include "tests/codec/io/file_testing.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"

#include <QImage>
#include <QRegularExpression>

using namespace posepress;
using namespace posepress::testing;

namespace {

/// A clip of each name, on a figure all of whose bones have markup in theirs.
Library libraryOf(const std::vector<std::string>& clipNames, std::size_t frameCount = 10) {
    Asset asset = swayingFigure(4, frameCount);
    asset.file = "/home/someone/<i>.glb";
    for (Bone& bone : asset.rig.bones)
        bone.name += "<img src=x>";
    asset.clips.resize(clipNames.size(), asset.clips[0]);
    for (std::size_t clip = 0; clip < clipNames.size(); ++clip)
        asset.clips[clip].name = clipNames[clip];
    return Library({asset});
}

} // namespace

class OutputsTest : public QObject {
    Q_OBJECT

    ResultCache cache_;

private slots:
    void namesStayTextInASpreadsheet() {
        const Library library = libraryOf({"=1+1", " @SUM(A1)", "007", "1-2", "say \"hi\", twice", "02_01"});
        const PackPlan plan{&library, library.packedClips()};
        const PackAnalysis analysis = analyzePack(plan, cache_);
        const QStringList lines = QString::fromStdString(csvReport({plan, analysis})).trimmed().split("\r\n");
        QVERIFY(lines[0].contains("clip,source,codec,frame_count,bytes,"));
        const QString rest = QString(R"(,"<i>.glb","adaptive",10,%1,)").arg(analysis.pack.clips[0].bytes);
        const QStringList names{R"("'=1+1")", R"x("' @SUM(A1)")x",      R"("'007")",
                                R"("'1-2")",  R"("say ""hi"", twice")", R"("02_01")"};
        QCOMPARE(lines.size(), names.size() + 1);
        for (qsizetype clip = 0; clip < names.size(); ++clip)
            QVERIFY2(lines[clip + 1].startsWith(names[clip] + rest), qPrintable(lines[clip + 1]));
    }

    void namesStayTextInThePage() {
        const Library library = libraryOf({"</table><script>alert(1)</script>"});
        const PackPlan plan{&library, {0}};
        const QString page = QString::fromStdString(htmlReport({plan, analyzePack(plan, cache_)}, "<b>&"));
        for (const char* leak : {"<script", "<img src=x", "<i>", "<b>", "someone", "http:", "https:"})
            QVERIFY2(!page.contains(leak), leak);
        QVERIFY(page.contains("&lt;/table&gt;&lt;script&gt;") && page.contains("b3&lt;img src=x&gt;") &&
                page.contains("&lt;b&gt;&amp;"));
    }

    void thePageHoldsItsHeatmaps() {
        const Library library = libraryOf({"exact", "coarse"}, 700);
        const PackPlan plan{&library, {0, 1}, settingsFor(Codec::Raw), {{1, {Codec::Quantized, BitBudget{2, 2}}}}};
        const QString page = QString::fromStdString(htmlReport({plan, analyzePack(plan, cache_)}, "a"));
        QList<QImage> maps;
        for (const QRegularExpressionMatch& match : QRegularExpression("base64,([^\"]*)").globalMatch(page))
            maps.append(QImage::fromData(QByteArray::fromBase64(match.captured(1).toLatin1())));
        QCOMPARE(maps.size(), 2);
        QCOMPARE(maps[0].size(), QSize(600, 4));
        QCOMPARE(maps[0].pixel(300, 3), qRgb(56, 70, 132));
        QCOMPARE(maps[1].pixel(300, 3), qRgb(254, 240, 128));
        QCOMPARE(page.count(R"(<tr class="over">)"), 1);
    }

    void thePreviewHasTheDecodedClipAndTheLentMesh() {
        Asset donor = swayingFigure(4, 10);
        donor.mesh = {
            {{{0, 0, 0}, {0, 0, 1}, {0}, {1}}, {{1, 0, 0}, {0, 0, 1}, {0}, {1}}, {{0, 1, 0}, {0, 0, 1}, {0}, {1}}},
            {0, 1, 2},
            {{2, {}}},
            {}};
        Library library({swayingFigure(4, 10)});
        library.borrowMesh(donor);
        const PackPlan plan{&library, {0}, {.toleranceMm = 5}};
        const ScratchFolder folder;
        writeFiles({{makeOutput(clipOutputs().front(), {plan, {compressAfresh(plan), {}}}, folder / "a.glb")}});

        const Library preview({importAsset(folder / "a.glb")});
        QCOMPARE(preview.meshOf(0).vertices.size(), 3U);
        const CompressedClip wanted = compressClip(donor.rig, library.sample(0), plan.shared);
        QVERIFY(referenceErrorMm(donor.rig, preview.sample(0).pose(5), poseAt(wanted.player(), {5})) < 0.001);
        QVERIFY(referenceErrorMm(donor.rig, preview.sample(0).pose(5), library.sample(0).pose(5)) > 0.5);
    }

    void whatASpreadsheetWouldConvertGetsAMark() {
        const auto isMarked = [this](const std::string& name) {
            const Library library = libraryOf({name});
            const PackPlan plan{&library, {0}};
            return csvReport({plan, analyzePack(plan, cache_)}).find("\r\n\"'" + name + '"') != std::string::npos;
        };
        for (const char* name : {"MAR1", "TRUE", "false", "Sept-2", "1 January 2020", "Dez1", "WAHR", "10am", "1e5",
                                 "$5", "(1)", "#N/A", "'tis", "2020-01-02T10:00"})
            QVERIFY2(isMarked(name), name);
        for (const char* name : {"Walk1", "March", "Marine1", "run_01", "TrueAim", "Decay2", "1H_Melee"})
            QVERIFY2(!isMarked(name), name);
    }
};

QTEST_APPLESS_MAIN(OutputsTest)
#include "outputs_test.moc"
