#include "app/studio/clips/inspection/bone_panel.h"

#include "app/document/clips/comparison.h"
#include "app/document/clips/results.h"
#include "app/document/common/playback_clock.h"
#include "app/studio/clips/inspection/shown_errors.h"
#include "app/studio/common/qt_strings.h"
#include "codec/analysis/blame.h"
#include "codec/analysis/bone_curves.h"
#include "widgets/bar_table.h"
#include "widgets/curve_plot.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QComboBox>
#include <QGridLayout>
#include <QStackedWidget>

#include <array>

namespace posepress {
namespace {

enum Page : std::uint8_t { HintPage, InspectorPage };

constexpr std::array componentNames{"X", "Y", "Z"};
constexpr std::array componentColors{series::red, series::green, series::blue};
constexpr int blameWidthInCharacters = 32;

QString unitOf(Channel channel) {
    return channel == Channel::Rotation ? "°" : channel == Channel::Translation ? " cm" : "";
}

std::vector<PlotCurve> toPlotCurves(std::vector<CurvePair> pairs, std::optional<std::size_t> component) {
    if (pairs.size() == 1)
        return {{BonePanel::tr("Weight"), series::pink, std::move(pairs[0].original), std::move(pairs[0].decoded)}};
    std::vector<PlotCurve> curves;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        if (component.value_or(index) == index)
            curves.push_back({componentNames.at(index), componentColors.at(index), std::move(pairs[index].original),
                              std::move(pairs[index].decoded)});
    }
    return curves;
}

QComboBox* makeSwitch(const char* id, const QString& name, const QStringList& choices, const QString& toolTip) {
    auto* box = new QComboBox;
    box->setObjectName(id);
    box->setAccessibleName(name);
    box->addItems(choices);
    box->setToolTip(toolTip);
    box->setFocusPolicy(Qt::TabFocus);
    return box;
}

} // namespace

BonePanel::BonePanel(const ClipDocument& document, const Comparison& comparison, const ShownErrors& errors,
                     PlaybackClock& clock, QWidget* parent)
    : InspectionPanel(document, comparison, parent), errors_(errors), clock_(clock), pages_(new QStackedWidget),
      name_(plainLabel({}, TextStyle::Strong)),
      // In the order of Channel.
      channel_(makeSwitch("curveChannel", tr("Channel"), {tr("Rotation"), tr("Translation"), tr("Scale")},
                          tr("The wide, dark curve is the original, and the thin one is decoded"))),
      component_(makeSwitch("curveComponent", tr("Component"), {"XYZ", "X", "Y", "Z"},
                            tr("X is red, Y green and Z blue. One alone shows small differences best."))),
      plot_(new CurvePlot),
      blame_(new BarTable(tr("Caused by"),
                          {{tr("mm"),
                            tr("What each bone's own tracks add to the selected bone's error at this frame, on its "
                               "worst point. A negative share makes up for others."),
                            series::orange}},
                          formatNumber)) {
    QLabel* hint = plainLabel(tr("Click a bone in a pane, the heatmap or the skeleton\nto see its curves and what "
                                 "causes its error."),
                              TextStyle::Muted);
    hint->setAlignment(Qt::AlignCenter);
    pages_->insertWidget(HintPage, hint);
    pages_->insertWidget(InspectorPage, makeInspector());
    stackIn(this, {pages_});
    blameJob_.setUrgent();

    for (const QComboBox* box : {channel_, component_})
        connect(box, &QComboBox::currentIndexChanged, this, &BonePanel::refreshIfInView);
    connect(&errors, &ShownErrors::changed, this, &BonePanel::refreshIfInView);
    // Also out of view, since the plot's frames follow the clip there too.
    connect(&comparison, &Comparison::clipChanged, this, [this] {
        clear();
        refreshIfInView();
    });
    connect(&clock, &PlaybackClock::timeChanged, this, [this] {
        plot_->setPlayhead(clock_.playhead().frame + double{clock_.playhead().blend});
        // Starting afresh at every frame would never finish during playback.
        if (isInView() && !blameJob_.isRunning())
            findBlame();
    });
    connect(plot_, &CurvePlot::framePicked, &clock, &PlaybackClock::goToFrame);
    connect(blame_, &BarTable::rowPicked, this, &InspectionPanel::rowPicked);
}

QWidget* BonePanel::makeInspector() {
    name_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    blame_->setObjectName("blameTable");
    blame_->setFixedWidth(blameWidthInCharacters * fontMetrics().averageCharWidth());

    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(6, 2, 2, 2);
    controls->setSpacing(4);
    controls->addWidget(name_, 1);
    controls->addWidget(channel_);
    controls->addWidget(component_);

    auto* inspector = new QWidget;
    auto* layout = new QGridLayout(inspector);
    layout->setContentsMargins({});
    layout->setVerticalSpacing(0);
    layout->setHorizontalSpacing(2);
    layout->addLayout(controls, 0, 0);
    layout->addWidget(plot_, 1, 0);
    layout->addWidget(blame_, 0, 1, 2, 1);
    return inspector;
}

void BonePanel::refresh() {
    const std::optional<std::size_t> row = selectedRow();
    pages_->setCurrentIndex(row ? InspectorPage : HintPage);
    if (!row) {
        clear();
        return;
    }
    const Rig& rig = comparison().sampled()->asset().rig;
    name_->setText(toQString(rowName(rig, *row)));
    for (QWidget* forBones : std::initializer_list<QWidget*>{channel_, component_, blame_})
        forBones->setVisible(*row < rig.bones.size());
    if (!chosenResult()) {
        clear();
        return;
    }
    showCurves(*row);
    showErrors(*row);
    findBlame();
}

void BonePanel::clear() {
    curveJob_.abandon();
    blameJob_.abandon();
    curveChoice_ = {};
    plot_->setCurves({}, {});
    plot_->setErrors({}, {});
    blame_->setRows({});
}

void BonePanel::showCurves(std::size_t row) {
    const std::size_t boneCount = comparison().sampled()->asset().rig.bones.size();
    CurveChoice choice{chosenResult(), {static_cast<Channel>(channel_->currentIndex()), row}, std::nullopt};
    if (row >= boneCount)
        choice.track = {Channel::Weight, row - boneCount};
    else if (component_->currentIndex() > 0)
        choice.component = component_->currentIndex() - 1;
    if (std::exchange(curveChoice_, choice) == choice)
        return;

    curveJob_.start(
        tr("Reading curves"),
        [clip = DecodedClip(comparison().sampled(), choice.result), choice](const Work& /*work*/) {
            return toPlotCurves(trackCurves(clip.decoding(), choice.track), choice.component);
        },
        [this](std::vector<PlotCurve> curves) {
            plot_->setCurves(std::move(curves), unitOf(curveChoice_.track.channel));
        });
}

void BonePanel::showErrors(std::size_t row) {
    const ErrorGrid* grid = errors_.grid(chosenResult()->method()).get();
    std::vector<float> errors(grid ? grid->frameCount() : 0);
    for (std::size_t frame = 0; frame < errors.size(); ++frame)
        errors[frame] = grid->at({frame, row});
    plot_->setErrors(std::move(errors), errors_.scale());
}

void BonePanel::findBlame() {
    blameJob_.abandon();
    const std::optional<std::size_t> row = selectedRow();
    if (!row || !chosenResult() || *row >= comparison().sampled()->asset().rig.bones.size())
        return;
    const DecodedClip clip(comparison().sampled(), chosenResult());
    const std::size_t playedFrame = clock_.playhead().frame;
    blameJob_.start(
        tr("Finding causes"),
        [clip, row, frame = std::min(playedFrame, clip.sampled().clip.frameCount - 1)](const Work& /*work*/) {
            return blameAncestors(clip.decoding(), *row, frame);
        },
        [this, row, playedFrame](const std::vector<Blame>& blames) {
            showBlame(*row, blames);
            if (isInView() && clock_.playhead().frame != playedFrame)
                findBlame();
        });
}

void BonePanel::showBlame(std::size_t row, const std::vector<Blame>& blames) {
    std::vector<BarRow> rows;
    for (const Blame& blame : blames) {
        const QString name = toQString(rowName(comparison().sampled()->asset().rig, blame.row));
        rows.push_back({blame.row,
                        name,
                        {blame.shareMm},
                        tr("%1\nAdds %2 to the error, and moves the point by %3")
                            .arg(name, formatMm(blame.shareMm), formatMm(blame.movesMm))});
    }
    blame_->setRows(std::move(rows));
    blame_->markRow(row);
}

} // namespace posepress
