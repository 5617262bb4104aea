#include "ui/panels/settings_panel.h"

#include "core/workflows/project/photo_input.h"
#include "ui/panels/band_panel.h"
#include "ui/panels/parameter_form.h"
#include "ui/panels/table_form.h"
#include "ui/widgets/fold.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QFrame>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSignalBlocker>
#include <QSlider>
#include <QToolButton>
#include <QVBoxLayout>
#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace swarmseg {
namespace {

bool searches(const Project& project)
{
    return project.settings.find<Clusters>() != nullptr;
}

bool isOnTable(const Project& project)
{
    return std::holds_alternative<ProjectTable>(project.subject);
}

QWidget* column(std::initializer_list<QWidget*> parts)
{
    auto* whole = new QWidget;
    auto* layout = new QVBoxLayout(whole);
    layout->setContentsMargins({});
    for (QWidget* part : parts) {
        layout->addWidget(part);
    }
    return whole;
}

/// With a parent from the start, or showing it would open a window of its own.
QFormLayout* newForm(QWidget* parent)
{
    auto* form = new QFormLayout(new QWidget(parent));
    form->setContentsMargins({});
    return form;
}

/// What the control of a setting offers. One that may be unset has a step below its range for that.
Parameter controlOf(const Setting& setting)
{
    Parameter parameter = setting.parameter;
    if (setting.mayBeUnset) {
        parameter.lowest -= 1;
        parameter.captions = {"auto"};
    }
    return parameter;
}

/// Of position, even if it is left to the program.
double weightInUse(const Document& document)
{
    const Clusters& search = document.project().settings.searchOrOrigin();
    const bool dependsOnPhoto = document.input() != nullptr && search.features.isColor();
    return (dependsOnPhoto ? document.input()->featuresFor(search) : search.features).weight();
}

/// None if the project has no such setting, or its control cannot show it, as for a range of k.
std::optional<double> valueOf(const Setting& setting, const Document& document)
{
    const Project& project = document.project();
    const auto typed = setting.text(project.settings);
    if (!typed || !setting.matters(project.settings) || (isOnTable(project) && !setting.forTables)) {
        return std::nullopt;
    }
    const std::string& text = *typed;
    if (!text.empty() && text == setting.defaultText) {
        return weightInUse(document);
    }
    if (setting.parameter.kind == Parameter::Kind::Choice) {
        return setting.parameter.parse(text);
    }
    return text.empty() ? setting.parameter.lowest - 1 : toNumber(text);
}

/// "Lab, smooth 3". Settings that came with a recipe, an example or the last visit must not work unseen.
QString unusualAmongMore(const Project& project)
{
    Settings usual = project.settings.find<RegionOptions>() != nullptr ? Settings{regionsOn()} : Settings();
    usual.method = project.isTeaching() ? Teaching() : usual.method;
    QStringList parts;
    for (const Setting& setting : allSettings()) {
        const auto text = setting.text(project.settings);
        const bool isFolded =
            setting.section != Setting::Section::Search && setting.section != Setting::Section::Detail;
        if (isFolded && text && setting.matters(project.settings) && text != setting.text(usual) &&
            (setting.forTables || !isOnTable(project))) {
            const Parameter& parameter = setting.parameter;
            parts.append(toQString(parameter.kind == Parameter::Kind::Choice
                                       ? parameter.captions[static_cast<std::size_t>(parameter.parse(*text))]
                                       : setting.caption + *text));
        }
    }
    return parts.join(", ");
}

} // namespace

SettingsPanel::SettingsPanel(Document& document, QWidget* parent) : QScrollArea(parent), document_(document)
{
    auto* bands = new BandPanel(document_);
    QWidget* search = column(
        {shownWhile(searches, makeAlgorithm()), makeSection(Setting::Section::Search), makeRangeOfK()});
    QWidget* inSight = column({makeFixedCentres(), bands->pageRow(), makeSection(Setting::Section::Detail)});
    QWidget* more = makeMore(bands);
    // Regions are made from clusters, but what matters to their user is the detail.
    follow([=](const Project& project) {
        if (project.settings.find<RegionOptions>() == nullptr && search->parentWidget() != inSight) {
            inSight->layout()->addWidget(search);
        } else if (project.settings.find<RegionOptions>() != nullptr && search->parentWidget() != more) {
            static_cast<QVBoxLayout*>(more->layout())->insertWidget(0, search);
        }
    });
    // A selection has no settings, but goes by the bands that are shown.
    const auto hasMore = [this](const Project& project) {
        const PhotoInput* photo = document_.input() != nullptr ? document_.input()->asPhoto() : nullptr;
        return !project.isSelecting() || (photo != nullptr && photo->image().bands() != nullptr);
    };
    QWidget* content = column({inSight, shownWhile(hasMore, fold("more", tr("More"), more))});
    follow([this, button = content->findChild<QToolButton*>("more")](const Project& project) {
        const QString unusual = unusualAmongMore(project);
        button->setText(unusual.isEmpty()
                            ? tr("More")
                            : fontMetrics().elidedText(tr("More: %1").arg(unusual), Qt::ElideRight,
                                                       fontMetrics().horizontalAdvance('0') * 33));
        button->setToolTip(unusual);
    });
    content->layout()->setContentsMargins(9, 9, 9, 2);
    static_cast<QVBoxLayout*>(content->layout())->addStretch();
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
}

QSize SettingsPanel::sizeHint() const
{
    const QSize wanted = widget()->sizeHint();
    return {wanted.width(),
            widget()->hasHeightForWidth() ? widget()->heightForWidth(viewport()->width()) : wanted.height()};
}

bool SettingsPanel::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == widget() && event->type() == QEvent::LayoutRequest) {
        updateGeometry();
    }
    return QScrollArea::eventFilter(watched, event);
}

QWidget* SettingsPanel::makeMore(QWidget* bands)
{
    return column(
        {shownWhile(searches, makeAutomaticK()), makeSection(Setting::Section::Main),
         makeSection(Setting::Section::Teaching), shownWhile(isOnTable, new TableForm(document_)),
         shownWhile([](const Project& project) { return project.photo() != nullptr; }, bands),
         shownWhile([](const Project& project) { return !isOnTable(project) && !project.isSelecting(); },
                    makeCleanup()),
         shownWhile(searches, fold("advanced", tr("Advanced"), makeAdvanced()))});
}

QWidget* SettingsPanel::makeFixedCentres()
{
    auto* fixed = new QCheckBox;
    fixed->setObjectName("fixed-centres");
    QLabel* explanation = hintLabel();
    QWidget* whole = column({fixed, explanation});
    connect(fixed, &QCheckBox::clicked, this, [this](bool on) {
        document_.change(on ? tr("fix the centres") : tr("search for centres"),
                         [on](Project& project) { project.setFixedCentres(on); });
    });
    follow([=](const Project& project) {
        if (const FixedCentres* centres = project.lastFixedCentres()) {
            fixed->setText(centres->isPalette ? tr("Use the palette") : tr("Use the recipe"));
            const FeatureSpace& features = centres->origin.features;
            const std::string kind = parameterNamed("features").format(std::to_underlying(features.kind));
            explanation->setText(
                tr("Its centres are fixed (%1). Untick it to search for others.")
                    .arg(features.isColor()
                             ? QString::number(centres->centres.size())
                             : tr("%1, by %2").arg(centres->centres.size()).arg(toQString(kind))));
        }
        fixed->setChecked(!searches(project));
        explanation->setVisible(!searches(project));
    });
    return shownWhile(
        [](const Project& project) {
            return project.lastFixedCentres() != nullptr && project.settings.hasCentres();
        },
        whole);
}

QWidget* SettingsPanel::makeAlgorithm()
{
    auto* choice = new QComboBox;
    choice->setObjectName("algorithm");
    choice->setMaxVisibleItems(20);
    for (const Algorithm& algorithm : algorithms()) {
        choice->addItem(toQString(algorithm.title), toQString(algorithm.name));
        choice->setItemData(choice->count() - 1, plainToolTip(toQString(algorithm.description)),
                            Qt::ToolTipRole);
    }
    choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QFormLayout* form = newForm(this);
    addRow(
        *form,
        {.name = "algorithm", .label = "Algorithm", .help = "The optimizer that searches for the clusters."},
        choice);
    follow([=](const Project& project) {
        const std::string& algorithm = project.settings.searchOrOrigin().algorithm;
        const QSignalBlocker quiet(choice);
        choice->setCurrentIndex(choice->findData(toQString(algorithm)));
        choice->setToolTip(plainToolTip(toQString(algorithmNamed(algorithm).description)));
    });
    connect(choice, &QComboBox::currentIndexChanged, this, [this](int index) {
        if (!searches(document_.project())) {
            return;
        }
        document_.change(
            tr("choose the algorithm"),
            [index](Project& project) { project.setAlgorithm(algorithms()[index].name); }, "algorithm");
        for (const Settings& run : document_.project().liveRuns()) {
            if (run.title() == document_.project().settings.title()) {
                document_.runs().select(run);
            }
        }
    });
    return form->parentWidget();
}

QWidget* SettingsPanel::makeSection(Setting::Section section)
{
    QWidget* whole = column({});
    for (const Setting& setting : allSettings()) {
        if (setting.section == section) {
            whole->layout()->addWidget(makeRow(setting));
            if (setting.parameter.name == "position-weight") {
                whole->layout()->addWidget(makeAutomaticPosition());
            }
        }
    }
    // An empty section would still leave a gap.
    return shownWhile(
        [section](const Project& project) {
            return std::ranges::any_of(allSettings(), [&](const Setting& setting) {
                return setting.section == section && setting.text(project.settings);
            });
        },
        whole);
}

QWidget* SettingsPanel::makeRow(const Setting& setting)
{
    const Parameter& parameter = setting.parameter;
    const auto edit = [this, &setting](double value) {
        const std::string text = value < setting.parameter.lowest ? "" : setting.parameter.format(value);
        document_.change(
            tr("change %1").arg(toQString(setting.parameter.label)),
            [&](Project& project) {
                if (setting.text(project.settings)) {
                    setting.set(project.settings, text);
                }
            },
            toQString(setting.parameter.name));
    };
    QFormLayout* form = newForm(this);

    auto* editor = new ParameterEditor(controlOf(setting));
    connect(editor, &ParameterEditor::edited, this, edit);
    auto* field = new QWidget;
    field->setFocusProxy(editor);
    auto* sideBySide = new QHBoxLayout(field);
    sideBySide->setContentsMargins({});
    sideBySide->addWidget(editor);
    addRow(*form, parameter, field);
    QSlider* slider = nullptr;
    const auto [end, step] = setting.slider.value_or(Setting::Slider{0, 1});
    if (setting.slider) {
        slider = new QSlider(Qt::Horizontal);
        slider->setObjectName(toQString(parameter.name) + "-slider");
        slider->setAccessibleName(toQString(parameter.label));
        slider->setRange(qRound(parameter.lowest / step), qRound(end / step));
        slider->setPageStep(2);
        sideBySide->insertWidget(0, slider, 1);
        editor->setFixedWidth(fontMetrics().horizontalAdvance("00000000"));
        // Dividing gives 0.15 where multiplying gives 0.15000000000000002.
        connect(slider, &QSlider::valueChanged, this,
                [edit, perUnit = std::round(1 / step)](int steps) { edit(steps / perUnit); });
    }
    follow([this, &setting, editor, slider, row = form->parentWidget(),
            perStep = step](const Project& /*project*/) {
        const auto value = valueOf(setting, document_);
        row->setVisible(value.has_value());
        if (!value) {
            return;
        }
        editor->setValue(*value);
        if (slider != nullptr) {
            const QSignalBlocker quiet(slider);
            slider->setValue(qRound(*value / perStep));
        }
    });
    return form->parentWidget();
}

QWidget* SettingsPanel::makeRangeOfK()
{
    QFormLayout* range = newForm(this);
    addSearchRow(
        *range,
        Parameter::integer("least-k", "Clusters from", 2, 1, maxClusters - 1, "The lowest k to consider."),
        [](const Clusters& search) { return search.k; },
        [](Clusters& search, double value) {
            search.k = static_cast<int>(value);
            search.maxK = std::max(search.maxK.value_or(0), search.k + 1);
        });
    addSearchRow(
        *range, Parameter::integer("most-k", "up to", 20, 2, maxClusters, "The highest k to consider."),
        [](const Clusters& search) { return search.maxK.value_or(search.k); },
        [](Clusters& search, double value) {
            search.maxK = static_cast<int>(value);
            search.k = std::min(search.k, static_cast<int>(value) - 1);
        });

    return shownWhile(
        [](const Project& project) { return searches(project) && project.settings.searchOrOrigin().maxK; },
        range->parentWidget());
}

QWidget* SettingsPanel::makeAutomaticK()
{
    auto* automatic = new QCheckBox(tr("Auto k"));
    automatic->setObjectName("auto");
    automatic->setToolTip(plainToolTip(tr("Let the program find k.")));
    connect(automatic, &QCheckBox::clicked, this, [this](bool on) {
        const Contender* shown = document_.runs().selected();
        const bool hasClusters = shown != nullptr && shown->run && !shown->legend.ofRegions;
        editSearch(tr("automatic k"), [&](Clusters& search) {
            search.setK(on ? "auto" : std::to_string(hasClusters ? shown->run->partition.k() : Clusters().k));
        });
    });
    auto* choose = new QPushButton(tr("Choose k"));
    choose->setObjectName("choose-k");
    choose->setToolTip(plainToolTip(tr("See the picture, the error and the score for each k.")));
    choose->setCheckable(true);
    connect(choose, &QPushButton::toggled, this, &SettingsPanel::chooseKToggled);
    follow([=](const Project& project) {
        automatic->setChecked(project.settings.searchOrOrigin().maxK.has_value());
        choose->setChecked(choose->isChecked() && searches(project));
    });
    auto* whole = new QWidget;
    auto* row = new QHBoxLayout(whole);
    row->setContentsMargins({});
    row->addWidget(automatic, 1);
    row->addWidget(choose);

    return whole;
}

QWidget* SettingsPanel::makeAutomaticPosition()
{
    auto* automatic = new QCheckBox(tr("Position to suit the photo"));
    automatic->setObjectName("auto-position");
    automatic->setToolTip(
        plainToolTip(tr("Position counts 0.25 on an ordinary photo, and less on a dim or flat one.")));
    connect(automatic, &QCheckBox::clicked, this, [this](bool on) {
        editSearch(tr("Position"), [&](Clusters& search) {
            search.features.positionWeight = on ? std::nullopt : std::optional(weightInUse(document_));
        });
    });
    follow([=](const Project& project) {
        automatic->setChecked(!project.settings.searchOrOrigin().features.positionWeight);
    });
    return shownWhile(
        [](const Project& project) {
            return searches(project) && !isOnTable(project) &&
                   project.settings.searchOrOrigin().features.isColor() &&
                   !project.settings.searchOrOrigin().features.rawPosition;
        },
        automatic);
}

QWidget* SettingsPanel::makeCleanup()
{
    QWidget* whole = fold("clean-up", tr("Clean-up"), column({makeSection(Setting::Section::CleanUp)}));
    follow([button = whole->findChild<QToolButton*>("clean-up"),
            last = Cleanup()](const Project& project) mutable {
        const Cleanup& now = project.settings.cleanup;
        if (std::exchange(last, now) != now && now != Cleanup()) {
            button->setChecked(true);
        }
        button->setText(now == Cleanup() ? tr("Clean-up") : tr("Clean-up: on"));
    });
    return whole;
}

QWidget* SettingsPanel::makeAdvanced()
{
    QFormLayout* raw = newForm(this);
    addSearchRow(
        *raw,
        Parameter::toggle("raw", "Raw position", false,
                          "Use x and y in pixels, as published. This cuts a large photo into plain tiles."),
        [](const Clusters& search) { return search.features.rawPosition ? 1 : 0; },
        [](Clusters& search, double value) { search.features.rawPosition = value != 0; });

    QLabel* heading = headingLabel({});
    auto* parameters = new ParameterForm;
    follow([=](const Project& project) {
        const Clusters& search = project.settings.searchOrOrigin();
        const Algorithm& algorithm = algorithmNamed(search.algorithm);
        heading->setText(toQString(algorithm.title));
        parameters->display(algorithm, search.parameters, search.budget || project.lineup.comparing);
    });
    connect(parameters, &ParameterForm::edited, this, [this](const ParameterValues& chosen) {
        editSearch(tr("a parameter"), [&](Clusters& search) { search.parameters = chosen; });
    });

    auto* reset = new QPushButton(tr("Restore defaults"));
    connect(reset, &QPushButton::clicked, this, [this] {
        document_.change(tr("restore the defaults"), [](Project& project) {
            const Clusters& now = project.settings.searchOrOrigin();
            Clusters plain = now;
            plain.features = {};
            plain.seed = Clusters().seed;
            plain.budget.reset();
            plain.parameters.clear();
            project.settings = {project.settings.find<RegionOptions>() != nullptr ? Method(regionsOn(plain))
                                                                                  : plain};
        });
    });
    return column({shownWhile(std::not_fn(isOnTable), raw->parentWidget()),
                   makeSection(Setting::Section::Advanced), heading, parameters, reset});
}

void SettingsPanel::addSearchRow(QFormLayout& form, const Parameter& parameter,
                                 const std::function<double(const Clusters&)>& get,
                                 const std::function<void(Clusters&, double)>& set)
{
    auto* editor = new ParameterEditor(parameter);
    follow([=](const Project& project) { editor->setValue(get(project.settings.searchOrOrigin())); });
    connect(editor, &ParameterEditor::edited, this,
            [this, set, label = toQString(parameter.label)](double value) {
                editSearch(label, [&](Clusters& search) { set(search, value); });
            });
    addRow(form, parameter, editor);
}

void SettingsPanel::editSearch(const QString& what, const std::function<void(Clusters&)>& change)
{
    if (searches(document_.project())) {
        document_.change(
            tr("change %1").arg(what), [&](Project& project) { change(*project.settings.find<Clusters>()); },
            what);
    }
}

void SettingsPanel::follow(const ShowProject& show)
{
    show(document_.project());
    connect(&document_, &Document::changed, this, [this, show] { show(document_.project()); });
}

QWidget* SettingsPanel::shownWhile(const std::function<bool(const Project&)>& condition, QWidget* widget)
{
    widget->setParent(this); // Or it would show as a window of its own until it is laid out.
    follow([=](const Project& project) { widget->setVisible(condition(project)); });
    return widget;
}

} // namespace swarmseg
