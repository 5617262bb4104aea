#include "ui/panels/count_panel.h"

#include "ui/panels/limit_form.h"
#include "ui/panels/parameter_form.h"
#include "ui/widgets/fold.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QFormLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <numbers>

namespace swarmseg {

CountPanel::CountPanel(Document& document, Editor& editor, const Counter& counter, QWidget* parent)
    : QWidget(parent),
      document_(document),
      editor_(editor),
      counter_(counter),
      what_(new QPushButton),
      total_(headingLabel({}, 1.3)),
      remarks_(hintLabel()),
      export_(new QPushButton(tr("Export…")))
{
    what_->setObjectName("count-what");
    what_->setToolTip(plainToolTip(
        tr("What stands out from the backdrop, or a class. Classes that are ticked together count as one.")));
    what_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    what_->setMenu(new QMenu(what_));
    connect(what_->menu(), &QMenu::aboutToShow, this, [this] { listChoices(*what_->menu()); });
    total_->setObjectName("count-total");
    remarks_->setObjectName("count-remarks");
    remarks_->setAlignment(Qt::AlignTop);
    remarks_->setFixedHeight(2 * fontMetrics().lineSpacing());

    auto* choice = new QHBoxLayout;
    choice->addWidget(headingLabel(tr("Count")));
    choice->addWidget(what_, 1);
    auto* result = new QHBoxLayout;
    result->addWidget(total_, 1);
    result->addWidget(export_);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(choice);
    layout->addLayout(result);
    layout->addWidget(remarks_);
    layout->addWidget(new LimitForm(document, counter));
    layout->addWidget(fold("count-rules", tr("Rules"), makeRules()));
    layout->addStretch();

    connect(&counter_, &Counter::changed, this, &CountPanel::refresh);
    connect(&document_, &Document::changed, this, &CountPanel::refresh);
    connect(&document_.runs(), &RunList::changed, this, &CountPanel::refresh);
}

void CountPanel::setExportAction(QAction* action)
{
    connect(export_, &QPushButton::clicked, action, &QAction::trigger);
    connect(action, &QAction::enabledChanged, export_, &QWidget::setEnabled);
}

QWidget* CountPanel::makeRules()
{
    auto* whole = new QWidget;
    auto* form = new QFormLayout(whole);
    form->setContentsMargins({});
    for (const Parameter& parameter : ObjectRules::parameters()) {
        addRow(*form, parameter, rules_.emplace_back(new ParameterEditor(parameter)));
        connect(rules_.back(), &ParameterEditor::edited, this, [this, &parameter](double value) {
            document_.change(
                tr("change the rules of the count"),
                [&](Project& project) { project.counting.plan.rules.set(parameter, value); },
                "count " + toQString(parameter.name));
        });
    }
    return whole;
}

void CountPanel::listChoices(QMenu& menu)
{
    const std::set<ClassId> chosen = document_.project().counting.plan.classes;
    const auto add = [&](const QString& text, bool isChecked, const std::set<ClassId>& classes) {
        QAction* action = menu.addAction(QString(text).replace('&', "&&"), this,
                                         [this, classes] { editor_.count(classes); });
        action->setCheckable(true);
        action->setChecked(isChecked);
        return action;
    };
    menu.clear();
    add(tr("What stands out"), chosen.empty(), {});
    menu.addSeparator();
    if (!editor_.hasResult()) {
        return;
    }
    constexpr std::size_t maxPlain = 32;
    const Legend& legend = document_.runs().selected()->legend;
    for (const ShownClass& shown : legend.classes) {
        if (legend.classes.size() <= maxPlain || shown.lasting ||
            std::ranges::contains(legend.selected, shown.id)) {
            std::set<ClassId> toggled = chosen;
            if (toggled.erase(shown.id) == 0) {
                toggled.insert(shown.id);
            }
            // The swatch takes the place of the tick.
            add((chosen.contains(shown.id) ? "✓ " : "") + toQString(shown.name()), chosen.contains(shown.id),
                toggled)
                ->setIcon(swatch(QRgb{packed(shown.color)}));
        }
    }
}

QString CountPanel::remarksOn(const Count& count)
{
    const CountedObjects& objects = *count.objects;
    if (objects.all->shapes.size() == 0) {
        return count.task.labels ? tr("No pixel has this class, or the rules drop all.")
                                 : tr("Nothing stands out, or the rules drop all. Try a class.");
    }
    QStringList remarks{tr("The typical one is %L1 pixels across.")
                            .arg(qRound(2 * std::sqrt(count.found->typicalArea / std::numbers::pi)))};
    if (objects.deleted > 0) {
        remarks.append(tr("%L1 deleted.").arg(objects.deleted));
    }
    if (const std::size_t beyond = objects.all->shapes.size() - objects.deleted - objects.count();
        beyond > 0) {
        remarks.append(tr("%L1 beyond the limits.").arg(beyond));
    }
    if (const auto idle = objects.idleLimits(); !idle.empty()) {
        remarks.front() = tr("A limit is on %1, which is gone.").arg(toQString(idle.front()));
    }
    return remarks.join(' ');
}

void CountPanel::refresh()
{
    const Project& project = document_.project();
    if (!project.counting.isOn) {
        return;
    }
    const CountPlan& plan = project.counting.plan;
    const Contender* selected = document_.runs().selected();
    const QString classes =
        toQString(nameOfCounted(plan.classes, selected != nullptr ? selected->legend : Legend()))
            .replace('&', "&&");
    const QString name = plan.classes.empty() ? tr("What stands out") : classes;
    what_->setText(project.isSelecting() ? tr("What is selected") : name);
    what_->setEnabled(!project.isSelecting());
    for (const auto& [field, parameter] : std::views::zip(rules_, ObjectRules::parameters())) {
        field->setValue(plan.rules.valueOf(parameter));
        field->setEnabled(parameter.name != "shade" || project.countsWhatStandsOut());
    }

    const Count* count = counter_.count();
    total_->setEnabled(!counter_.isBehind());
    if (count == nullptr) {
        total_->setText(counter_.jobs().busy() || document_.runs().running() ? tr("Counting…")
                                                                             : tr("No count"));
        remarks_->clear();
        return;
    }
    const std::size_t total = count->objects->count();
    total_->setText(total == 1 ? tr("1 object") : tr("%L1 objects").arg(total));
    remarks_->setText(remarksOn(*count));
}

} // namespace swarmseg
