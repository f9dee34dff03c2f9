# A fictional island republic. Every outlet, person, place and quarrel here is invented.

# Name, and the lean that is planted in it.
outlets:
  The Dockside Worker: -0.95
  Common Ground Review: -0.8
  The Saltmarsh Voice: -0.6
  Lantern Public Radio: -0.45
  The Tidewick Courier: -0.25
  Archipelago Wire: -0.05
  The Isles Ledger: 0.1
  Quillhaven Business Daily: 0.3
  The Upland Sentinel: 0.45
  Beacon Rock Herald: 0.6
  The Freeholder: 0.8
  The Iron Gull: 0.95
# It publishes too little to be measured.
small_outlet: Puffin Point Newsletter

towns: [Tidewick, Quillhaven, Saltmarsh, Beacon Rock, Orrowick, Fennick Bay, Upper Skerry, Marlowick]
first_names: [Odile, Bram, Isolde, Corvin, Maren, Tobiah, Wren, Anselm, Petra, Lucan]
last_names: [Quillfeather, Marrowgate, Thistlewick, Oxenbarrow, Fennimoor, Dravencott]

# For each issue: a fact that every report gives; what the left calls it and says; what the right calls it
# and says; and which side's outlets are keener to cover it (-1, 0 or 1).
issues:
- [Ferry tickets between the islands would cost two crowns, affordable ferry guarantee, working islanders deserve cheap crossings, ferry subsidy scheme, taxpayers are bankrolling empty boats, -1]
- [Herring boats would land a fifth less fish each season, herring recovery plan, healthy seas sustain future generations, herring quota crackdown, distant bureaucrats are sinking family trawlers, 1]
- [Sixty wind turbines would stand off the north coast, clean wind project, renewable power creates union jobs, wind turbine boondoggle, green mandates inflate electric bills, 0]
- [Landlords could raise apartment rents by three percent a year, tenant protection bill, corporate landlords are gouging renters, rent control mandate, price caps strangle homebuilding, -1]
- [Parents could spend school funds at private academies, school voucher giveaway, public classrooms are being starved, school choice program, parental rights come first, 1]
- [Hospitals would open twelve rural health clinics, universal clinic expansion, medical care is a human right, government clinic takeover, socialized waiting lists endanger patients, -1]
- [The coast guard would add nine patrol cutters, coast guard militarization, desperate asylum seekers need compassion, secure shores initiative, smuggling gangs exploit open waters, 1]
- [Dockworkers would earn at least eighteen crowns an hour, living wage law, hard labor deserves dignified pay, wage hike mandate, small employers face crushing payrolls, -1]
- [Heirs to large estates would owe a tenth in tax, wealth inheritance levy, billionaire dynasties dodge their fair share, death tax grab, grieving heirs lose family farms, 0]
- [A copper mine would be dug under Mount Orrow, toxic copper pit, big polluters poison drinking water, copper jobs project, mineral independence strengthens national security, 1]
- [Voters would show a photo card at polling stations, voter suppression bill, marginalized citizens face needless barriers, election integrity act, honest ballots restore public confidence, 0]
- [Police stations would hire four hundred more constables, police surge spending, community programs prevent violence, safe streets act, repeat offenders terrorize decent neighborhoods, 1]
- [Nurseries would take toddlers free until age four, universal childcare plan, struggling mothers need real support, daycare entitlement scheme, nanny state meddling weakens households, -1]
- [Logging would stop in the ancient cedar forest, forest protection order, endangered wildlife faces extinction, logging ban overreach, radical activists are shuttering sawmills, -1]
- [Drivers would pay six cents more per litre of petrol, fuel pollution fee, the climate emergency demands bold action, petrol tax hike, commuters suffer pain at the pump, 1]
- [University graduates would have half their loans cancelled, student debt relief, young borrowers are drowning in interest, student loan bailout, plumbers end up funding elite degrees, 0]
- [Hunters would register every rifle and shotgun, gun safety reform, commonsense checks save lives, gun registry scheme, lawful sportsmen are treated as criminals, 1]
- [The state railway would be sold to private operators, railway privatization selloff, greedy shareholders profit from stranded passengers, rail competition reform, free enterprise beats bloated monopolies, -1]
- [Pensions would start at sixty-eight for new retirees, pension benefit cuts, vulnerable seniors earned their retirement, pension solvency fix, runaway deficits burden our grandchildren, -1]
- [Pharmacies would charge at most five crowns for insulin, insulin affordability cap, drug profiteers hold diabetics hostage, insulin price fixing, heavy regulation stifles lifesaving innovation, -1]
- [Sheep farmers would need permits to graze near rivers, clean rivers rule, factory runoff fouls shared waterways, grazing permit burden, red tape tramples property owners, 1]
- [Banks would hold twice as much capital in reserve, bank accountability rules, reckless speculators gamble with savings, bank lending squeeze, unelected regulators choke local credit, 0]
- [Prisons would release some inmates a year early, sentencing justice reform, mass incarceration destroys second chances, prisoner release scheme, soft judges betray crime victims, 1]
- [A fibre internet cable would reach the outer islands, public broadband investment, digital equity lifts forgotten villages, broadband spending spree, wasteful pork rewards political cronies, 0]

# Stories with no sides: a fact, and three ways to headline it.
happenings:
- [A gale tore roofs from harbor warehouses overnight, "Gale batters the harbor", "Overnight storm rips off roofs", "Clean-up begins after fierce gale"]
- [A stranded whale swam free on the morning tide, "Stranded whale swims free", "Volunteers refloat beached whale", "Whale rescue ends in cheers"]
- [The rowing regatta was won by half a boat length, "Regatta ends in a photo finish", "Rowers take title by a whisker", "Late sprint decides the regatta"]
- [Divers found a medieval shipwreck full of pottery, "Divers find medieval wreck", "Old shipwreck yields its cargo", "Seabed gives up a lost ship"]
- [The museum's stolen seascape painting turned up in an attic, "Stolen painting found in attic", "Museum gets its seascape back", "Art theft mystery is solved"]
- [Astronomers expect a bright comet to be visible after dusk, "Comet to light the evening sky", "How to see the comet", "Stargazers await rare comet"]
- [Bakers made a record apple pie for the spring festival, "Bakers claim pie record", "Giant apple pie feeds a festival", "Record pie draws crowds"]
- [The old lighthouse lamp was relit after restoration, "Lighthouse shines again", "Restored lighthouse is relit", "Lamp returns to the old lighthouse"]

# What can happen to an issue, each with three ways to headline it.
developments:
- ["{Name} clears first vote", "Lawmakers advance {name}", "{person} wins narrow vote on {name}"]
- ["Court pauses {name}", "Judge puts {name} on hold", "{Name} stalls in {town} court"]
- ["Hundreds rally in {town} over {name}", "{Name} draws crowds to {town}", "{town} marchers divided on {name}"]
- ["Audit questions cost of {name}", "What the {name} would really cost", "New figures reopen fight over {name}"]
- ["{person} offers compromise on {name}", "Talks resume on {name}", "Deal in sight on {name}, says {person}"]
- ["Poll finds {town} split on {name}", "Voters weigh {name}", "{Name} divides {town}, survey shows"]

claims: ["{person} said {claim}.", "According to {person}, {claim}.", "The lesson, residents said, is that {claim}.", "In {town}, many insist {claim}."]
closings:
- Officials in {town} said more details would follow next week.
- "{person} did not answer a request for comment."
- A public meeting is planned at the {town} town hall.
floor_openings:
- I rise to speak about the {name}.
- The people of {town} have written to me about the {name}.
- Colleagues, we must be honest about the {name}.
