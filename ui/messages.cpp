#include "ui/messages.h"

#include "core/engine/base/text.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/banner_overlay.h"
#include "ui/widgets/text.h"

#include <QMainWindow>
#include <QStatusBar>

namespace swarmseg {

Messages::Messages(Document& document, QMainWindow& window)
    : document_(document),
      window_(window),
      banner_(new Banner),
      note_(new Banner),
      question_(new Banner),
      overlay_(new BannerOverlay({banner_, note_, question_}, &window))
{
    banner_->setObjectName("banner");
    note_->setObjectName("note");
    question_->setObjectName("question");
    connect(&document_, &Document::failed, this, &Messages::showFailure);
    connect(&document_, &Document::opened, this, [this] {
        clear();
        noticeOfRun_.clear();
        showNoticeOfRun();
    });
    connect(&document_.runs(), &RunList::changed, this, &Messages::showNoticeOfRun);
    connect(&document_.history(), &QUndoStack::indexChanged, this, [this] {
        banner_->hideFailure();
        note_->hide();
        question_->hide();
    });
}

void Messages::floatOver(QWidget* widget)
{
    overlay_->floatOver(widget);
}

void Messages::showFailure(const QString& text)
{
    banner_->showFailure(text);
}

void Messages::showSuccess(const QString& text)
{
    constexpr int milliseconds = 8000;
    banner_->hideFailure();
    window_.statusBar()->showMessage(text, milliseconds);
}

void Messages::showNotice(const QString& text)
{
    note_->showNotice(text);
}

void Messages::ask(const QString& text, const QString& answer, const std::function<void()>& then)
{
    question_->showQuestion(text, answer, then);
}

void Messages::clear()
{
    for (Banner* each : {banner_, note_, question_}) {
        each->hide();
    }
}

void Messages::clearNotice()
{
    banner_->showNotice({});
    note_->hide();
}

void Messages::showNoticeOfRun()
{
    const Comparison& comparison = document_.runs().comparison();
    const Contender* selected = document_.runs().selected();
    if (selected != nullptr && !selected->run) {
        return;
    }
    const QString notice = toQString(joinSentences(
        {comparison.input->notice(), selected != nullptr ? comparison.noticeOf(comparison.selected) : ""}));
    if (std::exchange(noticeOfRun_, notice) != notice) {
        banner_->showNotice(notice);
    }
}

} // namespace swarmseg
