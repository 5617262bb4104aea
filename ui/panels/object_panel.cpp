#include "ui/panels/object_panel.h"

#include "ui/canvas/camera.h"
#include "ui/panels/parameter_form.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/text.h"

#include <QAbstractSpinBox>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QSignalBlocker>
#include <QSizePolicy>
#include <QSlider>
#include <QVBoxLayout>

namespace swarmseg {

ObjectPanel::ObjectPanel(const Document& document, Editor& editor, ViewState& view, Camera& camera,
                         QWidget* parent)
    : QWidget(parent), document_(document), editor_(editor), view_(view), camera_(camera)
{
    constexpr int most = EdgeFinish::maxDistance;
    auto* form = new QFormLayout;
    addSlider(*form,
              Parameter::integer("grow", "Grow", 0, -most, most,
                                 "Moves the border outward, or shrinks the object if negative.")
                  .measuredIn("px"),
              &EdgeFinish::grow);
    addSlider(*form,
              Parameter::integer("feather", "Feather", 0, 0, most,
                                 "Blurs the edge of the cut-out, beyond the softness that the photo has.")
                  .measuredIn("px"),
              &EdgeFinish::feather);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(headingLabel(tr("Edge")));
    layout->addLayout(form);
    layout->addWidget(headingLabel(tr("Preview on")));
    layout->addWidget(makeBackdrops());
    layout->addSpacing(6);
    connect(&document_, &Document::changed, this, &ObjectPanel::showClicks);
    connect(&view_, &ViewState::changed, this, &ObjectPanel::showClicks);
    connect(&document_, &Document::changed, this, &ObjectPanel::showPhotoToBeginOn);
}

void ObjectPanel::addCommands(const QList<QAction*>& commands)
{
    auto* row = new QHBoxLayout;
    for (QAction* action : commands) {
        QToolButton* button = buttonFor(action);
        button->setAutoRaise(false);
        button->setToolButtonStyle(Qt::ToolButtonTextOnly);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        row->addWidget(button);
    }
    static_cast<QVBoxLayout*>(layout())->addLayout(row);
}

void ObjectPanel::addSlider(QFormLayout& form, const Parameter& parameter, int EdgeFinish::* distance)
{
    constexpr int usualMost = 20;
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(toQString(parameter.name) + "-slider");
    slider->setAccessibleName(toQString(parameter.label));
    slider->setRange(parameter.lowest < 0 ? -usualMost : 0, usualMost);
    slider->setPageStep(1);
    auto* number = new ParameterEditor(parameter);
    number->setFixedWidth(fontMetrics().horizontalAdvance("0000000000"));
    auto* field = new QWidget;
    field->setFocusProxy(number);
    auto* sideBySide = new QHBoxLayout(field);
    sideBySide->setContentsMargins({});
    sideBySide->addWidget(slider, 1);
    sideBySide->addWidget(number);
    addRow(form, parameter, field);

    const auto edit = [=, this, what = tr("change %1").arg(toQString(parameter.label))](double value) {
        editor_.objects().refinish(what,
                                   [&](EdgeFinish& finish) { finish.*distance = static_cast<int>(value); });
        if (distance == &EdgeFinish::feather) { // It shows in no other view.
            view_.update([](ViewState::Values& values) { values.options.view = View::OneClass; });
        }
    };
    connect(slider, &QSlider::valueChanged, this, edit);
    connect(number, &ParameterEditor::edited, this, edit);
    // Or Ctrl+C would go on to copy the number, and not the cut-out.
    auto* typed = number->findChild<QAbstractSpinBox*>();
    connect(typed, &QAbstractSpinBox::editingFinished, typed, &QWidget::clearFocus);
    connect(&document_, &Document::changed, this, [=, this] {
        const Project& project = document_.project();
        const int value = project.openObjects().objects.at(project.activeObjects().back()).finish.*distance;
        const QSignalBlocker quiet(slider);
        slider->setValue(value);
        number->setValue(value);
    });
}

QWidget* ObjectPanel::makeBackdrops()
{
    auto* whole = new QWidget;
    auto* row = new QHBoxLayout(whole);
    row->setContentsMargins({});
    row->setSpacing(0);
    const auto add = [&](const QString& name, const QString& text, View view, std::optional<Color> backdrop) {
        auto* button = new QToolButton;
        button->setObjectName(name);
        button->setText(text);
        button->setCheckable(true);
        button->setFocusPolicy(Qt::StrongFocus);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        row->addWidget(button);
        connect(button, &QToolButton::clicked, this, [=, this] {
            view_.update([&](ViewState::Values& values) {
                values.options = {view, values.options.opacity, backdrop};
            });
        });
        connect(&view_, &ViewState::changed, button, [=, this] {
            button->setChecked(view_->options.view == view &&
                               (view != View::OneClass || view_->options.backdrop == backdrop));
        });
    };
    add("on-photo", tr("Photo"), View::Overlay, std::nullopt);
    add("on-checkerboard", tr("Checks"), View::OneClass, std::nullopt);
    add("on-black", tr("Black"), View::OneClass, Color{0, 0, 0});
    add("on-white", tr("White"), View::OneClass, Color{255, 255, 255});
    return whole;
}

void ObjectPanel::showPhotoToBeginOn()
{
    const Project& project = document_.project();
    if (!project.isSelecting() || view_->options.view != View::OneClass) {
        return;
    }
    const ClassId active = project.activeObjects().back();
    const Marks marks = project.openObjects().marks;
    const auto last =
        std::ranges::find_last_if(marks, [&](const Shared<Mark>& mark) { return mark->object == active; });
    if (last.empty() || std::holds_alternative<Restart>(last.front()->shape)) {
        view_.update(
            [](ViewState::Values& values) { values.options = {View::Overlay, values.options.opacity}; });
    }
}

void ObjectPanel::showClicks()
{
    const Project& project = document_.project();
    std::vector<ClickDot> dots;
    if (project.isSelecting() && view_->options.view != View::OneClass) {
        const ClassId active = project.activeObjects().back();
        const MarkedObjects marked = project.openObjects();
        for (const Shared<Mark>& mark : marked.marks) {
            const auto* click = std::get_if<Click>(&mark->shape);
            if (mark->object == active && click != nullptr) {
                dots.push_back({{click->pixel.x, click->pixel.y}, mark->keeps});
            } else if (mark->object == active && (std::holds_alternative<Restart>(mark->shape) ||
                                                  std::holds_alternative<Inversion>(mark->shape))) {
                dots.clear();
            }
        }
    }
    camera_.setClicks(dots);
}

} // namespace swarmseg
