#include "ui/canvas/pane.h"

#include "ui/widgets/actions.h"

#include <QPainter>
#include <QVBoxLayout>

namespace swarmseg {

Pane::Pane(Camera& camera, QWidget* parent)
    : QWidget(parent),
      canvas_(new Canvas(camera)),
      header_(new QHBoxLayout),
      titleSpace_(
          new QSpacerItem(0, captionHeight(fontMetrics()), QSizePolicy::Expanding, QSizePolicy::Fixed))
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
}

void Pane::setCaption(const Caption& caption)
{
    if (std::exchange(caption_, caption) != caption) {
        canvas_->setAccessibleName(caption.title);
        canvas_->setAccessibleDescription(caption.badge);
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
    area.setRight(paintBadge(painter, area));
    painter.setPen(palette().text().color());
    painter.drawText(area, Qt::AlignVCenter,
                     fontMetrics().elidedText(caption_.title, Qt::ElideRight, area.width()));
}

/// Returns where the room for the title ends.
int Pane::paintBadge(QPainter& painter, QRect area) const
{
    if (caption_.badge.isEmpty()) {
        return area.right();
    }
    const int width = fontMetrics().horizontalAdvance(caption_.badge) + 12;
    const QRect badge(area.right() - width, area.top() + 4, width, area.height() - 8);
    if (caption_.winner) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0x17, 0x80, 0x4A));
        painter.drawRoundedRect(badge, badge.height() / 2.0, badge.height() / 2.0);
    }
    painter.setPen(caption_.winner ? Qt::white : palette().placeholderText().color());
    painter.drawText(badge, Qt::AlignCenter, caption_.badge);
    return badge.left() - 2;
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
        button->setVisible(hovered || button->isChecked());
    }
    update();
}

} // namespace swarmseg
