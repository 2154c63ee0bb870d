#include "app/studio/clips/inspection/bytes_panel.h"

#include "app/document/clips/comparison.h"
#include "app/studio/common/qt_strings.h"
#include "codec/analysis/byte_use.h"
#include "widgets/bar_table.h"
#include "widgets/layouts.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <cmath>

namespace posepress {
namespace {

QString formatCell(double bytes) {
    return bytes > 0 ? formatBytes(static_cast<std::size_t>(std::max(std::round(bytes), 1.0))) : "–";
}

std::vector<BarColumn> channelColumns() {
    return {{BytesPanel::tr("Rotation"), BytesPanel::tr("The bytes of the bone's rotation"), series::blue},
            {BytesPanel::tr("Translation"), BytesPanel::tr("The bytes of the bone's translation"), series::orange},
            {BytesPanel::tr("Scale"), BytesPanel::tr("The bytes of the bone's scale"), series::green},
            {BytesPanel::tr("Other"), BytesPanel::tr("Morph weights, headers and padding"), series::pink}};
}

std::vector<BarRow> rowsOf(const Rig& rig, const ClipFigures& figures) {
    const ByteUse use = byteUse(rig, figures);
    std::vector<BarRow> rows;
    const auto add = [&](std::optional<std::size_t> row, const QString& name, const RowBytes& bytes) {
        const double percent = 100 * bytes.total() / static_cast<double>(figures.bytes);
        rows.push_back(
            {row,
             name,
             {bytes.rotation, bytes.translation, bytes.scale, bytes.weight},
             name + '\n' + BytesPanel::tr("%1% of %2").arg(formatNumber(percent), formatBytes(figures.bytes))});
    };
    for (std::size_t row = 0; row < use.rows.size(); ++row)
        add(row, toQString(rowName(rig, row)), use.rows[row]);
    add(std::nullopt, BytesPanel::tr("(headers)"), {.weight = use.overhead});
    return rows;
}

} // namespace

BytesPanel::BytesPanel(const ClipDocument& document, const Comparison& comparison, QWidget* parent)
    : InspectionPanel(document, comparison, parent), table_(new BarTable(tr("Bone"), channelColumns(), formatCell)) {
    table_->setObjectName("byteTable");
    stackIn(this, {table_});
    connect(table_, &BarTable::rowPicked, this, &InspectionPanel::rowPicked);
}

void BytesPanel::refresh() {
    const std::shared_ptr<const CodecResult>& result = chosenResult();
    if (!result)
        table_->setRows({});
    else if (const auto bytes = static_cast<double>(result->compressed.figures.bytes); result->glb)
        table_->setRows({{std::nullopt, tr("(all bones)"), {0, 0, 0, bytes}, tr("A GLB's bones share their bytes")}});
    else if (shownResult_.lock() != result)
        table_->setRows(rowsOf(comparison().sampled()->asset().rig, result->compressed.figures));
    shownResult_ = result;
    table_->setSelectedRow(selectedRow());
}

} // namespace posepress
