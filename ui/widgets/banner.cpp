#include "ui/widgets/banner.h"

#include "ui/widgets/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPaintEvent>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

#include <utility>

namespace swarmseg {

Banner::Banner(QWidget* parent) : QFrame(parent), label_(plainLabel()), answer_(new QPushButton)
{
    label_->setWordWrap(true);
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* close = new QToolButton;
    close->setIcon(themedIcon("close"));
    close->setAutoRaise(true);
    close->setAccessibleName(tr("Dismiss"));
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 4, 4, 4);
    layout->addWidget(label_, 1);
    layout->addWidget(answer_);
    layout->addWidget(close);
    connect(answer_, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(then_, {})();
    });
    hide();
}

void Banner::showFailure(const QString& text)
{
    display(text, true);
}

void Banner::hideFailure()
{
    if (isFailure_) {
        hide();
    }
}

void Banner::showNotice(const QString& text)
{
    if (isHidden() || !isFailure_) {
        display(text, false);
    }
}

void Banner::showQuestion(const QString& text, const QString& answer, const std::function<void()>& then)
{
    display(text, false);
    then_ = then;
    answer_->setText(answer);
    answer_->show();
}

QString Banner::text() const
{
    return isHidden() ? QString() : label_->text();
}

int Banner::unwrappedWidth() const
{
    return isHidden() ? 0
                      : fontMetrics().size(0, label_->text()).width() + layout()->minimumSize().width() +
                            2 * fontMetrics().height();
}

void Banner::paintEvent(QPaintEvent* /*event*/)
{
    QColor color = isFailure_ ? QColor(0xD6, 0x3A, 0x3A) : palette().highlight().color();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(color);
    color.setAlpha(40);
    for (const QColor& fill : {palette().base().color(), color}) {
        painter.setBrush(fill);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    }
}

void Banner::display(const QString& text, bool isFailure)
{
    isFailure_ = isFailure;
    answer_->hide();
    label_->setText(text);
    setVisible(!text.isEmpty());
    updateGeometry();
    update();
}

} // namespace swarmseg
