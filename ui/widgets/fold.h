#pragma once

#include <QToolButton>
#include <QVBoxLayout>

namespace swarmseg {

/// A heading that shows or hides `content`, which starts hidden.
inline QWidget* fold(const QString& name, const QString& title, QWidget* content)
{
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(title);
    button->setCheckable(true);
    button->setAutoRaise(true);
    button->setArrowType(Qt::RightArrow);
    button->setIconSize({10, 10});
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QObject::connect(button, &QToolButton::toggled, content, [=](bool open) {
        button->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
        content->setVisible(open);
    });
    auto* whole = new QWidget;
    whole->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto* layout = new QVBoxLayout(whole);
    layout->setContentsMargins({});
    layout->addWidget(button);
    layout->addWidget(content);
    content->hide();
    return whole;
}

} // namespace swarmseg
