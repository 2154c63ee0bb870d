#include "app/studio/clips/bound_views.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "app/studio/common/qt_strings.h"
#include "codec/pipeline/clips/other_measure.h"
#include "widgets/comparison_table.h"

namespace posepress {
namespace {

std::optional<CodecFigures> tableFigures(const CodecResult* result) {
    if (!result)
        return std::nullopt;
    const ClipFigures& figures = result->compressed.figures;
    return CodecFigures{.bytes = figures.bytes,
                        .ratio = figures.ratio(),
                        .movingRatio = figures.movingRatio(),
                        .maxErrorMm = figures.error.maxMm,
                        .meanErrorMm = figures.error.meanMm,
                        .percentile99ErrorMm = figures.error.percentile99Mm,
                        .otherMaxErrorMm = otherErrorMm(figures),
                        .encodeSeconds = figures.encodeSeconds,
                        .decodePoseSeconds = result->decodePoseNs / 1e9};
}

} // namespace

void bindComparisonTable(ComparisonTable& table, ClipDocument& document, const Comparison& comparison) {
    for (const CodecInfo& info : codecs())
        table.addCodec(toQString(info.title), toQString(info.summary));

    const auto fill = [&table, &document, &comparison] {
        const Measure measure = document.settings().measure;
        table.nameMeasures(toQString(nameOf(measure)), toQString(nameOf(otherThan(measure))));
        int row = 0;
        for (const CodecInfo& info : codecs()) {
            table.setFigures(row, tableFigures(comparison.result(info.codec).get()));
            if (info.codec == document.settings().codec)
                table.setChosenRow(row);
            ++row;
        }
    };
    QObject::connect(&document, &ClipDocument::changed, &table, fill);
    QObject::connect(&comparison, &Comparison::clipChanged, &table, fill);
    QObject::connect(&comparison, &Comparison::resultChanged, &table, fill);
    QObject::connect(&table, &ComparisonTable::rowChosen, &document,
                     [&document](int row) { document.chooseCodec(codecs()[static_cast<std::size_t>(row)].codec); });
}

} // namespace posepress
