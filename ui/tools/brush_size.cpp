#include "ui/tools/brush_size.h"

#include "core/engine/marks/corrections.h"
#include "ui/widgets/theme.h"

#include <QLabel>
#include <QSlider>
#include <QVBoxLayout>

namespace swarmseg {

void BrushSize::set(double diameter)
{
    isChosen_ = true;
    diameter_ = qRound(std::clamp<double>(diameter, 1, Stroke::maxDiameter));
    Q_EMIT changed();
}

void BrushSize::suggest(double diameter)
{
    if (!isChosen_) {
        set(diameter);
        isChosen_ = false;
    }
}

void BrushSize::step(int direction)
{
    constexpr double growth = 1.25;
    set(diameter_ * std::pow(growth, direction) + direction / 2.0);
}

QWidget* BrushSize::makeControl()
{
    constexpr int stepsPerDoubling = 8;
    auto* slider = new QSlider(Qt::Vertical);
    slider->setObjectName("brush-size");
    slider->setAccessibleName(tr("Size of the brush"));
    slider->setToolTip(plainToolTip(tr("The diameter of the brush, in pixels of the photo ([ and ])")));
    slider->setRange(0, qRound(stepsPerDoubling * std::log2(Stroke::maxDiameter)));
    slider->setMaximumHeight(8 * slider->fontMetrics().height());
    QLabel* number = plainLabel();
    number->setAlignment(Qt::AlignCenter);
    number->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(slider, &QSlider::actionTriggered, this,
            [this, slider] { set(std::exp2(1.0 * slider->sliderPosition() / stepsPerDoubling)); });
    const auto follow = [this, slider, number] {
        number->setText(tr("%1\npx").arg(diameter_));
        if (qRound(std::exp2(1.0 * slider->sliderPosition() / stepsPerDoubling)) != diameter_) {
            slider->setValue(qRound(stepsPerDoubling * std::log2(diameter_)));
        }
    };
    connect(this, &BrushSize::changed, slider, follow);
    follow();

    auto* control = new QWidget;
    auto* column = new QVBoxLayout(control);
    column->setContentsMargins(0, 6, 0, 0);
    column->addWidget(slider, 0, Qt::AlignHCenter);
    column->addWidget(number);
    column->addStretch();
    return control;
}

} // namespace swarmseg
