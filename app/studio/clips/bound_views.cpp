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
                        .decodePoseSeconds = result->glb ? std::nullopt : std::optional(result->decodePoseNs / 1e9)};
}

} // namespace

void bindComparisonTable(ComparisonTable& table, ClipDocument& document, const Comparison& comparison) {
    for (const ClipMethodInfo& info : clipMethods())
        table.addCodec(toQString(info.title), toQString(info.summary));

    const auto fill = [&table, &document, &comparison] {
        const Measure measure = document.settings().measure;
        table.nameMeasures(toQString(nameOf(measure)), toQString(nameOf(otherThan(measure))));
        int row = 0;
        for (const ClipMethodInfo& info : clipMethods()) {
            table.setFigures(row, tableFigures(comparison.result(info.method).get()));
            if (info.method == document.shownMethod())
                table.setChosenRow(row);
            ++row;
        }
    };
    QObject::connect(&document, &ClipDocument::changed, &table, fill);
    QObject::connect(&comparison, &Comparison::clipChanged, &table, fill);
    QObject::connect(&comparison, &Comparison::resultChanged, &table, fill);
    QObject::connect(&table, &ComparisonTable::rowChosen, &document, [&document](int row) {
        document.showMethod(clipMethods()[static_cast<std::size_t>(row)].method);
    });
}

} // namespace posepress
