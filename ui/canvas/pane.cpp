#include "ui/canvas/pane.h"

#include "ui/widgets/actions.h"

#include <QLabel>
#include <QPainter>
#include <QVBoxLayout>

namespace swarmseg {

Pane::Pane(Camera& camera, QWidget* parent)
    : QWidget(parent),
      canvas_(new Canvas(camera)),
      header_(new QHBoxLayout),
      titleSpace_(
          new QSpacerItem(0, captionHeight(fontMetrics()), QSizePolicy::Expanding, QSizePolicy::Fixed)),
      badge_(plainLabel())
{
    setContextMenuPolicy(Qt::ActionsContextMenu);
    header_->addItem(titleSpace_);
    header_->setSpacing(0);
    auto* layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    layout->setContentsMargins(2, 0, 2, 2);
    layout->setSpacing(0);
    layout->addLayout(header_);
    layout->addWidget(canvas_, 1);
    badge_->setParent(this);
    badge_->setAttribute(Qt::WA_TransparentForMouseEvents);
    badge_->setAutoFillBackground(true);
    badge_->setContentsMargins(6, 1, 6, 1);
    badge_->hide();
}

void Pane::setCaption(const Caption& caption)
{
    if (std::exchange(caption_, caption) != caption) {
        canvas_->setAccessibleName(caption.title);
        canvas_->setAccessibleDescription(caption.badge);
        QPalette colors;
        if (caption.winner) {
            colors.setColor(QPalette::Window, QColor(0x17, 0x80, 0x4A));
            colors.setColor(QPalette::WindowText, Qt::white);
        }
        badge_->setPalette(colors);
        badge_->setText(caption.badge);
        placeBadge();
        update();
    }
}

void Pane::addCommand(QAction* action)
{
    addAction(action);
    QToolButton* button = buttonFor(action);
    button->setFocusPolicy(Qt::NoFocus); // The Run menu has the same commands, with keys.
    button->setFixedSize(QSize(1, 1) * (captionHeight(fontMetrics()) - 4));
    header_->addWidget(button);
    button->hide();
    connect(action, &QAction::changed, this, [this] { showButtons(underMouse()); });
}

void Pane::addLeading(QWidget* widget)
{
    header_->insertWidget(0, widget);
}

void Pane::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (caption_.selected) {
        painter.setPen(QPen(palette().highlight(), 4, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(rect());
    }
    if (caption_.progress) {
        painter.fillRect(QRectF(2, canvas_->y() - 3, (width() - 4) * *caption_.progress, 3), caption_.color);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    QRect area = titleSpace_->geometry().adjusted(7, 1, -4, 0);
    if (caption_.color.isValid()) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(caption_.color);
        painter.drawEllipse(QPointF(area.left() + 4.5, QRectF(area).center().y()), 4.5, 4.5);
        area.adjust(15, 0, 0, 0);
    }

    painter.setPen(palette().text().color());
    painter.drawText(area, Qt::AlignVCenter,
                     fontMetrics().elidedText(caption_.title, Qt::ElideRight, area.width()));
}

void Pane::resizeEvent(QResizeEvent* /*event*/)
{
    placeBadge();
}

/// On the picture's corner, so that the title has the whole caption.
void Pane::placeBadge()
{
    badge_->adjustSize();
    badge_->move(width() - badge_->width() - 6, captionHeight(fontMetrics()) + 4);
    badge_->setVisible(!caption_.badge.isEmpty());
}

void Pane::mousePressEvent(QMouseEvent* /*event*/)
{
    Q_EMIT captionClicked();
}

void Pane::enterEvent(QEnterEvent* /*event*/)
{
    showButtons(true);
}

void Pane::leaveEvent(QEvent* /*event*/)
{
    showButtons(false);
}

void Pane::showButtons(bool hovered)
{
    for (QToolButton* button : findChildren<QToolButton*>()) {
        button->setVisible((hovered && button->isEnabled()) || button->isChecked());
    }
    update();
}

} // namespace swarmseg
