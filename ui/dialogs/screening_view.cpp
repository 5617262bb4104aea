#include "ui/dialogs/screening_view.h"

#include "ui/widgets/theme.h"

#include <QEvent>
#include <QPainter>

namespace swarmseg {

ScreeningView::ScreeningView(QWidget* parent) : QWidget(parent)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAccessibleName(tr("The agents of each search over the data, and the best picture so far"));
    setMinimumSize(640, 420);
}

void ScreeningView::display(std::shared_ptr<const Screening> screening)
{
    painter_.reset();
    screening_ = std::move(screening);
    update();
}

void ScreeningView::displayMessage(const QString& text)
{
    message_ = text;
    display(nullptr);
}

void ScreeningView::setPosition(double evaluations)
{
    position_ = evaluations;
    update();
}

void ScreeningView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (!screening_) {
        painter.fillRect(rect(), palette().window());
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, message_);
        return;
    }
    if (!painter_) {
        painter_.emplace(screening_, size(),
                         ScreeningStyle{font(), backdropColor(palette()), palette().base().color(),
                                        palette().text().color(), devicePixelRatioF()});
    }
    painter_->paintAt(painter, position_);
}

void ScreeningView::resizeEvent(QResizeEvent* /*event*/)
{
    painter_.reset();
}

void ScreeningView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        painter_.reset();
    }
    QWidget::changeEvent(event);
}

} // namespace swarmseg
