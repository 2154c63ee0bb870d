#include "app/studio/database/result_views.h"

#include "app/document/database/method_survey.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/database/motion_preview.h"
#include "widgets/bar_table.h"
#include "widgets/clip_list.h"
#include "widgets/labels.h"
#include "widgets/project/marks.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QAction>
#include <QGridLayout>
#include <QToolButton>

namespace posepress {
namespace {

using namespace database;

QString tr(const char* text) {
    return QObject::tr(text);
}

class MotionList : public ClipList {
public:
    [[nodiscard]] QSize sizeHint() const override {
        // Names are often long, so they get more of a wide window.
        constexpr int leastCharacters = 45;
        return {std::max(leastCharacters * fontMetrics().averageCharWidth(), window()->width() / 5),
                ClipList::sizeHint().height()};
    }
};

std::vector<ClipEntry> entriesOf(const Library& library) {
    std::vector<ClipEntry> entries;
    for (std::size_t motion = 0; motion < library.clipCount(); ++motion)
        entries.push_back({toQString(library.source(motion).name), fileNameOf(library.assetOf(motion).file),
                           library.source(motion).durationSeconds});
    return entries;
}

std::vector<ClipStatus> statusesOf(const DatabaseDocument& document, const MotionSource& source) {
    const DatabaseDocument::Built& built = document.built();
    std::vector<ClipStatus> statuses(source.motionCount());
    for (std::uint32_t motion = 0; motion < statuses.size(); ++motion) {
        ClipStatus& status = statuses[motion];
        status.hasOwnSettings = document.project().settings.plants.contains(source.nameOf(motion));
        status.isOutdated = !document.isResultCurrent();
        if (built.source.get() != &source)
            continue;
        const CompressedDatabase& result = *built.result;
        status.bytes = result.loaded.database().motionSizeBytes(motion);
        status.maxErrorMm = result.motionErrors[motion].worstMm;
        status.rmsErrorMm = result.motionErrors[motion].rmsMm.value();
    }
    return statuses;
}

/// The method that takes the fewest bytes at the database's error.
Method smallestOf(const MethodPoint& database, std::span<const MethodPoint> known) {
    std::pair smallest{database.bytes, Method::Database};
    for (const Method rival : {Method::Adaptive, Method::Subsampling}) {
        if (const std::optional<SizeAtError> size = sizeAt(rival, known, database.errors.rmsMm.value()))
            smallest = std::min(smallest, {size->bytes, rival});
    }
    return smallest.second;
}

class LibraryFigures : public QWidget {
public:
    LibraryFigures(const DatabaseDocument& document, const MethodSurvey& survey, QAction* goToWorst)
        : document_(document), survey_(survey), grid_(new QGridLayout(this)) {
        grid_->setContentsMargins(10, 4, 6, 4);
        grid_->setVerticalSpacing(4);
        grid_->setHorizontalSpacing(10);
        grid_->setColumnStretch(1, 1);
        size_ = add("size", tr("Size"),
                    tr("The whole pack, and how many times smaller it is than the motions' channels as floats"));
        rate_ = add("rate", tr("Rate"), tr("The pack's bytes for each second of motion"));
        rms_ = add("rms", tr("RMS error"), tr("Over all bones and frames, 3 cm from each joint"));
        worst_ = add("worst", tr("Worst error"), tr("Of any bone at any frame of any motion"));
        auto* visit = new QToolButton;
        visit->setDefaultAction(goToWorst);
        visit->setFocusPolicy(Qt::NoFocus);
        visit->setFixedHeight(fontMetrics().height());
        visit->setStyleSheet("QToolButton { padding: 0; }");
        grid_->addWidget(visit, grid_->rowCount() - 1, 2, Qt::AlignRight);
        planted_ = add("planted", tr("Planted feet"), tr("The RMS error of the contact bones while they are planted"));
        winner_ = add("winner", tr("Smallest"),
                      tr("Of the database, the adaptive codec and frame subsampling, at this RMS error"));
        grid_->setRowStretch(grid_->rowCount(), 1);

        connect(&document, &Document::changed, this, &LibraryFigures::showFigures);
        // Also for every new result.
        connect(&survey, &MethodSurvey::changed, this, &LibraryFigures::showFigures);
    }

private:
    QLabel* add(const char* id, const QString& name, const QString& meaning) {
        QLabel* label = plainLabel(name, TextStyle::Muted);
        QLabel* value = plainLabel({}, TextStyle::Strong);
        label->setToolTip(meaning);
        value->setToolTip(meaning);
        value->setObjectName(QString(id) + "Figure");
        value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        const int row = grid_->rowCount();
        grid_->addWidget(label, row, 0);
        grid_->addWidget(value, row, 1, 1, 2);
        return value;
    }

    void showFigures() {
        const DatabaseDocument::Built& built = document_.built();
        for (QLabel* value : {size_, rate_, rms_, worst_, planted_, winner_}) {
            value->setEnabled(document_.isResultCurrent());
            if (!built.result)
                value->setText("…");
        }
        if (!built.result)
            return;
        const CompressedDatabase& result = *built.result;
        const Errors& errors = result.errors;
        size_->setText(formatBytes(result.bytes.total()) + " · " + formatRatio(result.ratio()));
        rate_->setText(result.durationSeconds > 0
                           ? tr("%1 bytes/s").arg(QLocale(QLocale::English).toString(qRound64(result.bytesPerSecond())))
                           : "–");
        mark(*rms_, formatMm(errors.rmsMm.value()), !result.meetsTarget());
        mark(*worst_, formatMm(errors.worstMm), !result.meetsBound());
        worst_->setToolTip(plainToolTip(tr("%1 at frame %2 of %3")
                                            .arg(toQString(built.source->rigOf(0).bones[errors.worstBone].name),
                                                 QString::number(errors.worstFrame),
                                                 toQString(built.source->nameOf(errors.worstMotion)))));
        planted_->setText(errors.plantedMm.isEmpty() ? tr("None") : formatMm(errors.plantedMm.value()));
        if (survey_.verdict().empty()) {
            mark(*winner_, survey_.isPaused() ? tr("Not compared") : "…", false);
            return;
        }
        const Method winner = smallestOf(pointOf(result), survey_.points());
        mark(*winner_, toQString(titleOf(winner)), winner != Method::Database);
    }

    static void mark(QLabel& label, const QString& text, bool isAmiss) {
        const Mark mark = isAmiss ? Mark::OverLimit : Mark::None;
        label.setText(withMark(text, mark));
        setMarkColor(label, mark);
    }

    const DatabaseDocument& document_;
    const MethodSurvey& survey_;
    QGridLayout* grid_;
    QLabel* size_ = nullptr;
    QLabel* rate_ = nullptr;
    QLabel* rms_ = nullptr;
    QLabel* worst_ = nullptr;
    QLabel* planted_ = nullptr;
    QLabel* winner_ = nullptr;
};

std::vector<BarRow> rowsOf(const ByteShares& bytes) {
    std::vector<BarRow> rows;
    const auto add = [&](const QString& name, std::size_t size, const QString& meaning) {
        const double percent = 100.0 * static_cast<double>(size) / static_cast<double>(bytes.total());
        rows.push_back(
            {rows.size(), tr("%1 · %2%").arg(name).arg(percent, 0, 'f', 1), {static_cast<double>(size)}, meaning});
    };
    add(tr("Bases"), bytes.bases, tr("The mean and the basis vectors of each cluster, which all motions share"));
    add(tr("Coefficients"), bytes.coefficients, tr("Each window's place, and its coordinates in its cluster's basis"));
    add(tr("Contacts"), bytes.contacts, tr("The paths of the contact bones while they are planted"));
    add(tr("Residuals"), bytes.residuals, tr("Corrections for frames that a window cannot follow"));
    add(tr("Other"), bytes.other, tr("The skeleton, the directory and headers"));
    return rows;
}

} // namespace

QWidget* makeMotionList(const DatabaseDocument& document, MotionPreview& preview) {
    auto* list = new MotionList;
    list->listMotions();
    const auto showChoice = [list, &preview] {
        if (list->currentClip() != preview.chosenMotion())
            list->select(std::array{preview.chosenMotion()}, preview.chosenMotion());
    };
    const auto showStatuses = [list, &document, &preview] {
        list->setStatuses(statusesOf(document, *preview.source()));
    };
    QObject::connect(&preview, &MotionPreview::sourceChanged, list, [list, &preview, showChoice, showStatuses] {
        list->setClips(entriesOf(preview.source()->outline()));
        showStatuses();
        showChoice();
    });
    QObject::connect(&preview, &MotionPreview::choiceChanged, list, showChoice);
    QObject::connect(&document, &Document::changed, list, showStatuses);
    QObject::connect(&document, &Document::resultChanged, list, showStatuses);
    QObject::connect(list, &ClipList::clipChosen, &preview, &MotionPreview::chooseMotion);
    return list;
}

QWidget* makeLibraryFigures(const DatabaseDocument& document, const MethodSurvey& survey, QAction* goToWorst) {
    return new LibraryFigures(document, survey, goToWorst);
}

QWidget* makeByteTable(const DatabaseDocument& document) {
    auto* table = new BarTable(tr("Part"), {{tr("Size"), tr("The part's bytes in the pack"), series::blue}},
                               [](double bytes) { return formatBytes(static_cast<std::size_t>(bytes)); });
    table->setObjectName("byteTable");
    table->setSelectionMode(QAbstractItemView::NoSelection);
    QObject::connect(&document, &Document::resultChanged, table, [table, &document] {
        const auto& result = document.built().result;
        table->setRows(result ? rowsOf(result->bytes) : std::vector<BarRow>());
    });
    return table;
}

} // namespace posepress
