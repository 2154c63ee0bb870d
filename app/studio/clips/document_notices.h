#pragma once

#include "widgets/notice.h"

namespace posepress {

class BudgetFitter;
class ClipDocument;
class Comparison;

/// The banners about a document, such as import warnings, a missed tolerance or a budget that cannot be met.
class DocumentNotices : public QWidget {
    Q_OBJECT

public:
    DocumentNotices(ClipDocument& document, const Comparison& comparison, QWidget* parent = nullptr);

    void follow(BudgetFitter& fitter);

signals:
    void unitChangeRequested();
    void recipeRequested();

private:
    Notice* addNotice(const char* name, Notice::Severity severity);
    void addOverruledNotice();
    void showSourceNotices();
    void showLeadIns();
    void showShortfalls();
    void showResampling();

    ClipDocument& document_;
    const Comparison& comparison_;
    Notice* failure_;
    Notice* importWarnings_;
    Notice* strayOverrides_;
    Notice* stepFaults_;
    Notice* leadIns_;
    Notice* guessedUnit_;
    Notice* shortfall_;
    Notice* resampling_;
    std::string overruledClip_;
};

} // namespace posepress
